# Builds the assets on every push, and shows each mistake at its line in the pull request.
# To turn the assets in a browser, unpack the artifact "viewer" and run this in it:
#     python3 -m http.server --bind 127.0.0.1
name: Assets
on: [push, pull_request]
permissions:
  contents: read
# The Kiln that made this project. These are here, not in the repository's variables, which a fork's pull request lacks.
env:
  KILN_REPOSITORY: "@KILN_REPOSITORY@"
  KILN_COMMIT: "@KILN_COMMIT@"
jobs:
  build:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y ca-certificates git make
      - id: kiln
        uses: actions/cache/restore@v4
        with:
          path: /tmp/kiln.deb
          key: kiln-debian-12-${{ env.KILN_COMMIT }}
      - name: Build Kiln
        if: steps.kiln.outputs.cache-hit != 'true'
        run: |
          git init /tmp/kiln
          cd /tmp/kiln
          git fetch --depth 1 "${KILN_REPOSITORY:?set this in assets.yml to the git URL of Kiln}" \
            "${KILN_COMMIT:?set this in assets.yml to the full hash of a commit of Kiln}"
          git checkout --detach FETCH_HEAD
          make deb
          cp build/dist/kiln_*.deb /tmp/kiln.deb
      # At once, so that a mistake in the assets does not cost another build of Kiln.
      - if: steps.kiln.outputs.cache-hit != 'true'
        uses: actions/cache/save@v4
        with:
          path: /tmp/kiln.deb
          key: ${{ steps.kiln.outputs.cache-primary-key }}
      - run: apt-get install -y /tmp/kiln.deb
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: build/cache
          key: assets-${{ github.sha }}
          restore-keys: assets-
      - run: kiln build --pack --cache build/cache --diagnostics github --warnings-as-errors
      - run: kiln preview content --cache build/cache -o build/contact-sheet.png
      - uses: actions/upload-artifact@v4
        with:
          name: assets
          path: |
            build/data/*.pack
            build/contact-sheet.png
      - run: kiln preview content --cache build/cache --web build/viewer
      - uses: actions/upload-artifact@v4
        with:
          name: viewer
          path: build/viewer
