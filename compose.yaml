# Three Rowkeep servers on one PostgreSQL store, with their outputs in S3 storage.
# docs/workers.md says how to make the .env file that this needs.
name: rowkeep

services:
  worker:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 40s
    deploy:
      replicas: 3
    ports:
      - "127.0.0.1:8080-8089:8080"
    environment:
      ROWKEEP_STORE: postgresql://rowkeep:${STORE_PASSWORD:?see docs/workers.md}@store/rowkeep
      ROWKEEP_SECRET_KEY: ${SECRET_KEY:?see docs/workers.md}
      ROWKEEP_OUTPUTS: s3://rowkeep/outputs
      ROWKEEP_S3_ENDPOINT: http://storage:8333
      ROWKEEP_S3_ACCESS_KEY: rowkeep
      ROWKEEP_S3_SECRET_KEY: ${STORAGE_PASSWORD:?see docs/workers.md}
    depends_on:
      store:
        condition: service_healthy
      storage:
        condition: service_healthy

  store:
    image: postgres:17
    restart: unless-stopped
    # Each worker opens up to 33.
    command: postgres -c max_connections=350
    shm_size: 256mb
    environment:
      POSTGRES_USER: rowkeep
      POSTGRES_PASSWORD: ${STORE_PASSWORD:?see docs/workers.md}
    volumes:
      - store:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host=127.0.0.1 --username=rowkeep
      interval: 3s
      retries: 20

  # It makes the bucket when the first object arrives.
  storage:
    image: chrislusf/seaweedfs:4.18
    restart: unless-stopped
    command: server -dir=/data -ip=storage -ip.bind=0.0.0.0 -s3 -master.telemetry=false -master.volumeSizeLimitMB=1024 -volume.max=0
    environment:
      AWS_ACCESS_KEY_ID: rowkeep
      AWS_SECRET_ACCESS_KEY: ${STORAGE_PASSWORD:?see docs/workers.md}
    volumes:
      - storage:/data
    healthcheck:
      test: wget -q -O /dev/null http://127.0.0.1:8333/status
      interval: 3s
      retries: 20

volumes:
  store:
  storage:
