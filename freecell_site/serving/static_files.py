"""Gathers and compresses this release's static files, once, into the data directory."""

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from servestatic.compress import Compressor

from freecell_site.serving import browser_engine, bundling, languages

# Type declarations, and most of what drf-spectacular-sidecar ships.
_UNUSED = ["*.d.ts", "*.map", "redoc", "oauth2-redirect.*", "swagger-ui-standalone-preset.js"]


def gather() -> Path:
    root = Path(settings.STATIC_ROOT)
    if root.exists():
        return root
    root.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as scratch:
        draft = Path(scratch, "static")
        for finder in get_finders():
            for name, storage in finder.list(_UNUSED):
                target = draft / name
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(storage.path(name), target)
        (draft / browser_engine.MODULE).write_text(browser_engine.compile_engine(), "utf-8")
        _shrink_client(draft)
        languages.compile_catalogues(draft)
        _compress(draft)
        # Another process may have finished the same work first.
        with suppress(OSError):
            draft.rename(root)
    # Keep the last few releases, which open pages may still ask for.
    for old in sorted(root.parent.iterdir(), key=lambda path: path.stat().st_mtime)[:-3]:
        shutil.rmtree(old, ignore_errors=True)
    return root


def _compress(root: Path) -> None:
    """Brotli is slow to write, so it is kept for what the table loads."""
    smallest = {root / name for name in (*bundling.BUNDLED, *bundling.LOADED_LATER)}
    smallest |= {*root.glob("css/*.css"), *root.glob("locale/*.js")}
    for path in list(root.rglob("*.*")):
        compressor = Compressor(use_brotli=path in smallest, use_zstd=False, quiet=True)
        if compressor.should_compress(path.name):
            compressor.compress(path)


def _shrink_client(root: Path) -> None:
    for path in (*root.glob("js/**/*.js"), *root.glob("css/*.css")):
        path.write_text(bundling.without_comments(path.read_text("utf-8")), "utf-8")
    for entry in bundling.BUNDLED:
        (root / entry).write_text(bundling.bundle(root, entry), "utf-8")
    for path in (root / name for name in (*bundling.BUNDLED, *bundling.LOADED_LATER)):
        path.write_text(bundling.without_spaces(path.read_text("utf-8")), "utf-8")
    for joined, parts in bundling.JOINED_STYLES.items():
        styles = [(root / f"css/{name}.css").read_text("utf-8") for name in parts]
        (root / f"css/{joined}.css").write_text("".join(styles), "utf-8")
