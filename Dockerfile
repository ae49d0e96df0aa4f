FROM python:3.11-slim

ENV PYTHONUNBUFFERED=1 PLAKOTO_DB=/data/plakoto.db

COPY pyproject.toml requirements.txt constraints.txt README.md LICENSE /src/
COPY bot /src/bot
COPY engine /src/engine
COPY rendering /src/rendering
RUN python3 -m pip install --no-cache-dir -c /src/constraints.txt "/src[postgres]" \
    && rm -r /src \
    && useradd --uid 10001 --no-log-init --home-dir /data plakoto \
    && install -d -o plakoto -g plakoto -m 700 /data

USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["plakoto", "health"]
CMD ["plakoto"]
