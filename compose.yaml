services:
  plakoto:
    build: .
    env_file: .env
    environment:
      PLAKOTO_DB: /data/plakoto.db
    volumes:
      - data:/data
    init: true
    restart: unless-stopped
    stop_grace_period: 15s
    logging:
      options:
        max-size: 10m
        max-file: "3"

volumes:
  data:
