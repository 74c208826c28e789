# `docker compose up` serves http://localhost:8000.
# With FREECELL_DOMAIN=cards.example.org in .env, it serves https://cards.example.org instead.
name: freecell

services:
  app:
    extends:
      file: deploy/exposure.yml
      service: app${FREECELL_DOMAIN:+-behind-caddy}
    build: .
    command: [freecell, serve, --host, 0.0.0.0, --workers, "${FREECELL_WORKERS:-2}"]
    # The server answers to its own name, which is how other containers ask for /metrics.
    hostname: app
    environment:
      DATABASE_URL_FILE: /secrets/database_url
      REDIS_URL_FILE: /secrets/redis_url
      EMAIL_URL: ${EMAIL_URL:-}
      FREECELL_EMAIL_FROM: ${FREECELL_EMAIL_FROM:-}
      FREECELL_METRICS_TOKEN: ${FREECELL_METRICS_TOKEN:-}
      FREECELL_RATE_LIMITS: ${FREECELL_RATE_LIMITS:-}
      FREECELL_SECRET_KEY: ${FREECELL_SECRET_KEY:-}
      FREECELL_SIGNUP: ${FREECELL_SIGNUP:-}
      FREECELL_SITE_NAME: ${FREECELL_SITE_NAME:-}
      FREECELL_TIME_LIMIT: ${FREECELL_TIME_LIMIT:-}
      FREECELL_TIME_ZONE: ${FREECELL_TIME_ZONE:-}
    volumes: [data:/data, secrets:/secrets:ro]
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}
    init: true
    cap_drop: [ALL]
    stop_grace_period: 30s
    restart: unless-stopped
    logging: &rotated {driver: local}

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: freecell
      POSTGRES_PASSWORD_FILE: /secrets/postgres_password
    volumes: [postgres:/var/lib/postgresql/data, secrets:/secrets:ro]
    shm_size: 256mb
    depends_on: &after-secrets
      secrets: {condition: service_completed_successfully}
    healthcheck:
      # Over TCP: while it sets itself up, the image runs a server on the Unix socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, freecell]
      interval: 5s
      start_period: 1m
    restart: unless-stopped
    logging: *rotated

  # It carries only news and counters, so it saves nothing.
  redis:
    image: redis:7-alpine
    command: [redis-server, /secrets/redis.conf, --save, ""]
    volumes: [secrets:/secrets:ro]
    depends_on: *after-secrets
    healthcheck:
      test: REDISCLI_AUTH=$$(cat /secrets/redis_password) redis-cli ping | grep -q PONG
      interval: 5s
    restart: unless-stopped
    logging: *rotated

  caddy:
    image: caddy:2.11-alpine
    deploy:
      # One with a domain, and none without.
      replicas: 0${FREECELL_DOMAIN:+1}
    environment:
      FREECELL_DOMAIN: ${FREECELL_DOMAIN:-}
    networks: ["default${FREECELL_DOMAIN:+-ipv6}"]
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes: [./deploy/Caddyfile:/etc/caddy/Caddyfile:ro, certificates:/data]
    depends_on:
      app: {condition: service_healthy}
    healthcheck:
      test: [CMD, curl, --silent, --fail, "http://127.0.0.1:80/"]
      interval: 10s
    restart: unless-stopped
    logging: *rotated

  secrets:
    image: alpine:3
    command: [sh, /make-secrets.sh, /secrets]
    volumes: [./deploy/make-secrets.sh:/make-secrets.sh:ro, secrets:/secrets]
    network_mode: none

networks:
  # On an IPv4-only network, every IPv6 visitor would seem to come from Docker's gateway.
  default-ipv6:
    enable_ipv6: true

volumes:
  certificates:
  data:
  postgres:
  secrets:
