"""Where each bundler leaves what users download."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import NamedTuple

from ...model.protocol import Tier
from .package import Package


class Bundler(NamedTuple):
    """`settings` matches its configuration files, in which `key` moves the output."""

    name: str
    program: str
    output: str
    settings: str = ""
    key: str = "outDir"


# The first that a build script starts decides, so that `tsc && vite build` is Vite.
BUNDLERS = (
    Bundler("Next.js", "next", ".next/static", r"next\.config\..*", "distDir"),
    Bundler("Nuxt", "nux[ti]", ".output/public"),
    Bundler("Astro", "astro", "dist", r"astro\.config\..*"),
    Bundler("Angular", "ng", "dist", r"angular\.json", "outputPath"),
    Bundler("Ember", "ember", "dist"),
    Bundler("Create React App", "react-scripts|craco", "build"),
    Bundler("Vue CLI", "vue-cli-service", "dist", r"vue\.config\..*", "outputDir"),
    Bundler("Vite", "vite", "dist", r"vite\.config\..*"),
    Bundler("tsup, tsdown", "tsup|tsdown", "dist", r"ts(up|down)\.config\..*"),
    Bundler("Parcel", "parcel", "dist"),
    Bundler("webpack", "webpack", "dist", r"webpack\.config\..*", "path"),
    Bundler("esbuild", "esbuild", ""),
    Bundler("TypeScript", "tsc", "", r"tsconfig\.json"),
)
# Frameworks that build through Vite, and put the output elsewhere.
ON_VITE = {
    "@sveltejs/kit": ".svelte-kit/output/client",
    "@remix-run/dev": "build/client",
    "@solidjs/start": ".output/public",
    "@tanstack/react-start": "",
    "laravel-vite-plugin": "public/build",
}


def with_build(package: Package, tier: Tier) -> Tier:
    """`artifacts` stays empty where the output cannot be told."""
    tier = replace(tier, build=package.run("build"))
    for bundler in BUNDLERS:
        if call := next(package.calls(["build"], bundler.program), None):
            settings = package.settings(bundler.settings)
            if bundler.name == "Vite":
                return _with_vite(package, tier, settings, _output(bundler, " ".join(call.arguments), settings))
            return _with_output(tier, _output(bundler, " ".join(call.arguments), settings))
    return tier


def _output(bundler: Bundler, arguments: str, settings: str) -> str:
    if option := re.search(r"--(?:out-?dir|output-path|dist-dir|dest)[= ](\S+)", arguments, re.IGNORECASE):
        return option[1].strip("'\"")
    if setting := re.search(rf"""^(?:(?!//|/\*).)*?\b{bundler.key}["']?\s*:\s*(?:["']([^"']+)["'])?""", settings, re.M):
        return setting[1] or ""
    return bundler.output


def _with_output(tier: Tier, output: str) -> Tier:
    return replace(tier, artifacts=(output.removeprefix("./").rstrip("/"),)) if output else tier


def _with_vite(package: Package, tier: Tier, settings: str, output: str) -> Tier:
    for framework, elsewhere in ON_VITE.items():
        if framework in package.dependencies:
            return _with_output(tier, elsewhere)
    if re.search(r"^\s*root\s*:|\(\{\s*root\s*:", settings, re.MULTILINE):
        return tier
    tier = _with_output(tier, output)
    renames_entry = re.search(r"\b(lib|input|entryFileNames|assetsDir)\s*:|[sS]ingleFile", settings)
    if tier.artifacts and not renames_entry and re.search("type=.?module", package.settings(r"index\.html")):
        return replace(tier, critical=("assets/index*.js",))
    return tier
