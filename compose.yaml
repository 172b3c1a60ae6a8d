# PostgreSQL, one server and two workers. docs/deployment.md says how to start it.
x-pigeonhole: &pigeonhole
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgresql://pigeonhole:${POSTGRES_PASSWORD:?Set a password of letters and digits}@database/pigeonhole
    PIGEONHOLE_ADMIN_KEY: ${PIGEONHOLE_ADMIN_KEY:?Set a long random key}
  depends_on:
    database:
      condition: service_healthy

services:
  database:
    image: postgres:15
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: pigeonhole
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=pigeonhole]
      interval: 2s
      retries: 30

  server:
    <<: *pigeonhole
    ports:
      - 127.0.0.1:4000:4000
    healthcheck:
      test:
        [CMD, node, -e, "fetch('http://127.0.0.1:4000/healthz').then(({ ok }) => process.exit(ok ? 0 : 1))"]

  worker:
    <<: *pigeonhole
    command: [worker]
    deploy:
      replicas: 2

volumes:
  database:
