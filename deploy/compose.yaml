# This file has not been run: there was no Docker engine where Viva was written.
# It needs .env (with DATABASE_PASSWORD and Viva's settings), https.conf and tls/ next to it.
name: viva

x-server: &server
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  # The servers share nginx's loopback, so that nginx.conf holds as it is and nothing else can reach them.
  network_mode: service:nginx
  env_file: .env
  environment:
    VIVA_DATABASE_URL: mysql+aiomysql://viva:${DATABASE_PASSWORD:?set it in .env, in letters and digits}@database/viva
    VIVA_REDIS_URL: redis://redis
  volumes:
    - data:/data
    - models:/models
  depends_on:
    database:
      condition: service_healthy
  stop_grace_period: 90s
  restart: unless-stopped

services:
  first:
    <<: *server
    command: serve --port 8001 --no-browser

  second:
    <<: *server
    command: serve --port 8002 --no-browser

  nginx:
    image: nginx:stable
    command: nginx -p /var/cache/nginx -c /etc/viva/nginx.conf -g "daemon off;"
    ports:
      - "443:443"
    volumes:
      - ./nginx.conf:/etc/viva/nginx.conf:ro
      - ./https.conf:/etc/viva/https.conf:ro
      - ./tls:/etc/viva/tls:ro
    restart: unless-stopped

  database:
    image: mariadb:10.11
    environment:
      MARIADB_DATABASE: viva
      MARIADB_USER: viva
      MARIADB_PASSWORD: ${DATABASE_PASSWORD}
      MARIADB_RANDOM_ROOT_PASSWORD: "1"
    healthcheck:
      test: healthcheck.sh --connect --innodb_initialized
      interval: 5s
      retries: 24
    volumes:
      - database:/var/lib/mysql
    restart: unless-stopped

  redis:
    image: redis:7
    restart: unless-stopped

volumes:
  data:
  models:
  database:
