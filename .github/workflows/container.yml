# Publishes the container image of a release, from the Linux binaries that release.yml has built.
name: Container

on:
  workflow_run:
    workflows: [Release]
    types: [completed]

jobs:
  image:
    if: github.event.workflow_run.conclusion == 'success' && github.event.workflow_run.event == 'push'
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: read
      packages: write
    env:
      TAG: ${{ github.event.workflow_run.head_branch }}
    steps:
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.workflow_run.head_sha }}
      - name: Lay the binaries out as the Dockerfile's `files` stage does
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release download "$TAG" --pattern '*-linux-gnu.tar.gz' --dir archives
          mkdir -p files/amd64 files/arm64 files/data
          tar -xf archives/saisho-x86_64-unknown-linux-gnu.tar.gz --strip-components 1 -C files/amd64
          tar -xf archives/saisho-aarch64-unknown-linux-gnu.tar.gz --strip-components 1 -C files/arm64
      - uses: docker/setup-buildx-action@v3
      - uses: docker/login-action@v3
        with:
          registry: ghcr.io
          username: ${{ github.actor }}
          password: ${{ github.token }}
      - id: names
        uses: docker/metadata-action@v5
        with:
          images: ghcr.io/${{ github.repository }}
          tags: type=semver,pattern={{version}},value=${{ env.TAG }}
      - uses: docker/build-push-action@v6
        with:
          context: .
          build-contexts: files=files
          platforms: linux/amd64,linux/arm64
          tags: ${{ steps.names.outputs.tags }}
          labels: ${{ steps.names.outputs.labels }}
          push: true
