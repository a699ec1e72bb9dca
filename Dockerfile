FROM maven:3-eclipse-temurin-17 AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.m2 \
    mvn -B --no-transfer-progress -Dmaven.test.skip -pl app -am package \
    && mkdir /opt/rowkeep \
    && tar -xzf app/target/rowkeep-*.tar.gz -C /opt/rowkeep --strip-components=1 --exclude='*_macos_*'

FROM eclipse-temurin:17-jre
# ffmpeg and the fonts are for designs, and curl is for the health check.
RUN apt-get update \
    && apt-get install -y --no-install-recommends curl ffmpeg fontconfig fonts-dejavu-core fonts-symbola \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home --home-dir /var/lib/rowkeep rowkeep
COPY --from=build /opt/rowkeep /opt/rowkeep
ENV PATH=/opt/rowkeep/bin:$PATH
# The first start makes the class-data archive that later ones use.
RUN rowkeep --version

USER rowkeep
WORKDIR /var/lib/rowkeep
ENV ROWKEEP_HOME=/var/lib/rowkeep ROWKEEP_LISTEN=0.0.0.0
VOLUME /var/lib/rowkeep
EXPOSE 8080
HEALTHCHECK CMD curl --fail --silent "http://127.0.0.1:${ROWKEEP_PORT:-8080}/api/health"
ENTRYPOINT ["rowkeep"]
CMD ["serve"]
