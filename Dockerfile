FROM python:3.13-slim AS build
RUN pip install --no-cache-dir "uv>=0.14,<0.15"
ENV UV_PROJECT_ENVIRONMENT=/opt/freecell UV_COMPILE_BYTECODE=1 UV_LINK_MODE=copy
WORKDIR /source
COPY pyproject.toml uv.lock ./
RUN uv sync --locked --no-dev --no-install-project
COPY . .
RUN uv sync --locked --no-dev --no-editable

FROM python:3.13-slim
RUN useradd --uid 10001 freecell && install -d -o freecell -m 700 /data
COPY --from=build /opt/freecell /opt/freecell
# The solver is compiled for the processor it runs on, so it is kept with the data.
ENV PATH=/opt/freecell/bin:$PATH FREECELL_DATA_DIR=/data NUMBA_CACHE_DIR=/data/solver
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=8s --start-period=2m \
    CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["freecell", "serve", "--host", "0.0.0.0"]
