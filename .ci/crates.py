"""Checks on the library crates: `purity` of their dependencies, and their `features` one by one.

`listing CRATE` prints a crate's features for its file in api/.
"""

import json
import subprocess
import sys

PURE = ["showrunner-avalon", "showrunner-castlist", "showrunner-rotation", "showrunner-swap"]
# The inside of showrunner-swap, whose own dependencies are checked with it.
ENGINE = "showrunner-swap-engine"
RUNTIMES = {"tokio", "async-std", "smol", "async-executor", "futures-executor", "mio"}
CLIENTS = {"sqlx-core", "serenity", "twilight-http", "hyper", "reqwest"}


def cargo(*args):
    return subprocess.run(["cargo", *args], check=True, stdout=subprocess.PIPE, text=True).stdout


def packages():
    return json.loads(cargo("metadata", "--no-deps", "--format-version=1"))["packages"]


def libraries():
    """The features of each crate that is published."""
    return {
        package["name"]: sorted(set(package["features"]) - {"default"})
        for package in packages()
        if package["publish"] is None
    }


def dependencies(crate, features):
    tree = cargo(
        "tree", "--locked", "-p", crate, "--edges=normal", "--target=all", "--prefix=none",
        "--features", ",".join(features),
    )
    return {line.split()[0] for line in tree.splitlines()} - {crate}


def purity():
    features = libraries()
    impure = RUNTIMES | CLIENTS | {"getrandom", "futures-core", *features} - {ENGINE}
    rules = [(crate, set(features[crate]) - {"proptest"}, impure) for crate in PURE]
    rules.append(("showrunner", [], RUNTIMES | CLIENTS))
    rules.append(("showrunner-screens", [], RUNTIMES | CLIENTS))
    rules.append(("showrunner-picture", [], RUNTIMES | CLIENTS | {"getrandom", "memmap2"}))
    rules.append(("example-chat", [], {"serenity", "showrunner-discord", "twilight-http", "twilight-model"}))
    for crate, switched_on, forbidden in rules:
        found = dependencies(crate, switched_on)
        if found & forbidden:
            sys.exit(f"{crate} must not depend on {', '.join(sorted(found & forbidden))}")
        print(f"{crate}: none of its {len(found)} dependencies is forbidden")


def each_feature():
    for crate, features in libraries().items():
        for feature in ["", *features]:
            print(f"{crate} [{feature}]", flush=True)
            check = ["check", "--quiet", "--message-format=json", "-p", crate, "-p", "common-features"]
            run = subprocess.run(
                ["cargo", *check, "--no-default-features", "--features", feature and f"{crate}/{feature}"],
                stdout=subprocess.PIPE, text=True,
            )
            records = map(json.loads, run.stdout.splitlines())
            messages = [r["message"]["rendered"] for r in records if r["reason"] == "compiler-message"]
            if run.returncode or messages:
                sys.exit("".join(messages) or "the build failed")


def listing(crate):
    """A line for each feature, and for each other feature of the crate that it switches on."""
    [features] = [package["features"] for package in packages() if package["name"] == crate]
    for feature, implied in sorted(features.items()):
        print(f"feature {feature}")
        for other in sorted(features.keys() & implied):
            print(f"feature {feature} switches on {other}")


if __name__ == "__main__":
    {"purity": purity, "features": each_feature, "listing": listing}[sys.argv[1]](*sys.argv[2:])
