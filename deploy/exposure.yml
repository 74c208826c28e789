# The two ways to reach the app. docker-compose.yml picks one by whether there is a domain.
services:
  app:
    ports: ["${FREECELL_PUBLISH:-127.0.0.1:8000}:8000"]
    environment:
      FREECELL_URL: ${FREECELL_URL:-}
      FREECELL_PROXIES: ${FREECELL_PROXIES:-}

  # No port, since the app believes the forwarding headers of whoever reaches it.
  app-behind-caddy:
    networks: [default, default-ipv6]
    environment:
      FREECELL_URL: https://${FREECELL_DOMAIN:-}
      FREECELL_PROXIES: 1
