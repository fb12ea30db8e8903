"""What is proposed for each layout. `test_real_tools.py` runs the commands."""

import pytest

GO = {"go.mod": "", "a.go": "", "a_test.go": ""}
INSTALLED = {"node_modules/.bin/vitest": "", "node_modules/.bin/jest": "", "node_modules/.bin/tsc": ""}
INSTALLED |= {"node_modules/core/package.json": "", "node_modules/@sveltejs/kit/package.json": ""}


@pytest.fixture(autouse=True)
def _node(stub):
    stub("node")


def inside(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


def node(name="", needs=(), **scripts):
    return {
        "package.json": {"name": name, "scripts": scripts, "dependencies": dict.fromkeys(needs, "*")},
        "a.test.js": "",
    }


def test_names_are_unique_across_stacks_and_reports_follow_them(detect, stub):
    stub("go")
    files = {
        **inside("api", {**GO, **node(test="ava")}),
        **inside("apps/web", node(test="jest")),
        **inside("cmd/web", GO),
    }
    for aside in ("vendor/x", "examples/x", "docs", "api/testdata/x", "api/tests/x", ".github/actions/x"):
        files |= inside(aside, {**GO, **node(test="jest")})
    tiers, questions, _ = detect(files)
    assert sorted(tier.name for tier in tiers) == ["api-go", "api-node", "apps-web", "cmd-web"]
    assert [(question.tier, question.key) for question in questions] == [("api-node", "test_report")]
    for tier in tiers:
        assert all(f"/{tier.name}/" in report and report in tier.test for report in tier.test_report)


def test_what_is_not_installed_is_a_note(detect):
    tiers, _, notes = detect({**GO, **inside("web", node(needs=["jest"], test="jest"))})
    assert not tiers
    assert ["web/package.json" in notes[0], "`go`" in notes[1]] == [True, True]


def test_workspace_members_come_after_what_they_need(detect):
    root = {"package.json": {"workspaces": ["p/*"], "scripts": {"test": "pnpm -r exec vitest", "build": "turbo build"}}}
    app, core = node("app", ["core"], test="vitest"), node("core", build="tsc", test='echo "no test" && exit 1')
    settings = {"p/core/tsconfig.json": '{\n// "outDir": "./",\n"outDir": "./lib"}'}
    tiers = detect(root | INSTALLED | inside("p/app", app) | inside("p/core", core) | settings).tiers
    assert [(tier.name, tier.needs, tier.artifacts, bool(tier.test)) for tier in tiers] == [
        ("core", (), ("lib",), False),
        ("app", ("core",), (), True),
    ]


def test_browser_tests_are_left_to_the_person(detect):
    tiers, _, (note,) = detect(node(test="playwright test"))
    assert not tiers and "playwright" in note


def test_a_workspace_runner_covers_its_members(detect):
    root = {"package.json": {"workspaces": ["a"], "scripts": {"test": "vitest"}}}
    assert [tier.cwd for tier in detect(root | INSTALLED | inside("a", node(test="vitest"))).tiers] == ["."]


def test_a_script_keeps_its_preparation_and_loses_its_checks(detect):
    scripts = {
        "pretest": "tsc",
        "test": "npm run lint && npm run spec",
        "lint": "eslint .",
        "spec": "TZ=UTC jest -i -u",
    }
    (tier,) = detect(node(**scripts) | INSTALLED).tiers
    assert tier.test.startswith("npx --no-install tsc && TZ=UTC npx --no-install jest -i --ci ")


@pytest.mark.parametrize(
    ("package", "settings", "artifacts"),
    [
        (node(build="tsc -b && vite build"), "", ("dist",)),
        (node(build="vite build --outDir=site"), "", ("site",)),
        (node(build="vite build"), "export default {build: {outDir: '../static'}}", ("../static",)),
        (node(build="vite build"), "export default {build: {outDir: somewhere()}}", ()),
        (node(needs=["@sveltejs/kit"], build="vite build"), "", (".svelte-kit/output/client",)),
        (node(build="next build"), "", (".next/static",)),
        (node(build="node make.js"), "", ()),
    ],
)
def test_an_output_folder_is_found_or_asked_for(detect, package, settings, artifacts):
    (tier,), questions, _ = detect(package | INSTALLED | {"vite.config.js": settings})
    assert (tier.build, tier.artifacts) == ("npm run build", artifacts)
    assert [question.key for question in questions] == ([] if artifacts else ["artifacts"])


def test_code_without_tests_is_only_built(detect, stub):
    stub("go", "cargo", "mvn", "mix")
    tiers = detect(dict.fromkeys(("go.mod", "a.go", "Cargo.toml", "src/lib.rs", "pom.xml", "mix.exs"), "")).tiers
    assert [(tier.name, tier.test, bool(tier.build)) for tier in tiers] == [
        (name, "", True) for name in ("go", "rust", "maven", "elixir")
    ]


def test_a_crate_outside_the_workspace_gets_its_own_tier(detect, stub):
    stub("cargo")
    files = {"Cargo.toml": "[workspace]\nexclude = ['apart']", "in/Cargo.toml": "", "apart/Cargo.toml": ""}
    assert [tier.cwd for tier in detect(files).tiers] == [".", "apart"]


def test_jvm_builds(detect, stub):
    stub("mvn", "b/gradlew")
    maven = {"pom.xml": "<module>core</module>", "core/pom.xml": "", "core/src/test/java/ATest.java": ""}
    gradle = {"settings.gradle.kts": "", "app/build.gradle.kts": "", "app/src/test/kotlin/ATest.kt": ""}
    first, second = detect(inside("a", maven) | inside("b", gradle)).tiers
    assert first.test_report == ("*/target/surefire-reports/TEST-*.xml",)
    assert second.test.startswith("./gradlew cleanTest test --no-build-cache")
    assert second.test_report == ("*/build/test-results/test/TEST-*.xml",)


def test_a_solution_and_a_test_project_outside_it(detect, stub):
    stub("dotnet")
    project = '<PackageReference Include="Microsoft.NET.Test.Sdk" />'
    files = {"My App.sln": '"A", "tests\\A\\A.csproj"', "tests/A/A.csproj": project + "coverlet.collector"}
    tiers = detect({**files, "extra/B.csproj": project, "src/C.csproj": ""}).tiers
    assert [(tier.cwd, tier.test.partition(" --")[0], bool(tier.coverage_report)) for tier in tiers] == [
        (".", "dotnet test 'My App.sln'", True),
        ("extra", "dotnet test B.csproj", False),
    ]
