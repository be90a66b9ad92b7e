FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked && mkdir /data

# Only the C library and root certificates, and a user who is not root.
FROM gcr.io/distroless/cc-debian12:nonroot
COPY --from=build /source/target/release/saisho /usr/local/bin/saisho
COPY --from=build --chown=nonroot:nonroot /data /data
WORKDIR /data
VOLUME /data
ENTRYPOINT ["/usr/local/bin/saisho"]
