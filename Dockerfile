FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked && mkdir /data

# A release replaces this stage with the binaries that it has already built.
FROM scratch AS files
ARG TARGETARCH
COPY --from=build /source/target/release/saisho /$TARGETARCH/saisho
COPY --from=build /data /data

# Only the C library and root certificates, and a user who is not root, whose id is 65532.
FROM gcr.io/distroless/cc-debian12:nonroot
ARG TARGETARCH
COPY --from=files /$TARGETARCH/saisho /usr/local/bin/saisho
COPY --from=files --chown=nonroot:nonroot /data /data
WORKDIR /data
VOLUME /data
ENTRYPOINT ["/usr/local/bin/saisho"]
