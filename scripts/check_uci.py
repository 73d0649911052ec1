"""Check that UCI still serves the archive that we expect: make check-uci"""

from knn_core.data.download import URL, DownloadError, fetch

if __name__ == "__main__":
    try:
        print(f"{URL} gave {len(fetch(URL)):,} bytes, with the expected checksum.")
    except DownloadError as error:
        raise SystemExit(f"{URL} cannot be used, because {error}.") from None
