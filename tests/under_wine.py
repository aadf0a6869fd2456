"""Checks the Windows build on a Linux machine, under Wine. It is slow, so .ci/run leaves it out.

    python3 tests/under_wine.py WORK                     every step; WORK is a folder outside the clone
    python3 tests/under_wine.py WORK build installer     only these steps: setup, tests, build, installer
    python3 tests/under_wine.py WORK tests -- -k files   what follows -- goes to pytest

It needs micromamba, for a Windows Python, and on Debian 12:

    sudo apt install wine wine64 binutils-mingw-w64-x86-64 xvfb xdotool poppler-utils
"""

import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TOOLS = ("wine", "micromamba", "x86_64-w64-mingw32-ld", "Xvfb", "xdotool", "pdftotext")
REFERENCE = "REGRESSION_LAB_REFERENCE_DATA"
REFUSED = 1603 % 256  # msiexec's status for a failed condition, as Linux sees it


def expect(holds, what):
    print(f"{'ok    ' if holds else 'FAILED'} {what}", flush=True)
    if not holds:
        raise SystemExit(1)


def output_of(*command):
    return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout


def start(*command):
    """For what leaves programs running, which would hold a pipe open."""
    subprocess.run(command, check=True, **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL))


def on_windows(path):
    return "Z:" + str(path).replace("/", "\\")


class Machine:
    """A Wine prefix with a Windows Python, and a copy of the clone to work in."""

    def __init__(self, work):
        self.work, self.source, self.base = work, work / "source", work / "python"
        self.drive = work / "prefix" / "drive_c"
        self.python = work / "venv" / "Scripts" / "python.exe"
        os.environ.pop("PYTHONPATH", None)
        if reference := os.environ.get(REFERENCE):
            os.environ[REFERENCE] = on_windows(Path(reference).resolve())
        os.environ.update(
            WINEPREFIX=str(work / "prefix"),
            WINEDEBUG="-all",
            LC_ALL="C.UTF-8",
            # No offer of .NET or a browser, no menu entries here, no debugger; Microsoft's C runtime.
            WINEDLLOVERRIDES="mscoree=;mshtml=;winemenubuilder.exe=;winedbg.exe=;ucrtbase=native,builtin",
        )

    def run(self, *command, check=True, shown=False):
        """Returns the status and all that was printed. Only Python is given the way to conda's libraries."""
        path = {"WINEPATH": on_windows(self.base / "Library/bin")} if "python.exe" in str(command[0]) else {}
        printed = b""
        with subprocess.Popen(
            ["wine", *map(str, command)],
            cwd=self.source,
            env=os.environ | path,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,  # Python under Wine cannot write straight to a Linux file
            stderr=subprocess.STDOUT,
        ) as process:
            while piece := process.stdout.read1():
                printed += piece
                if shown:
                    print(piece.decode(errors="replace"), end="", flush=True)
        text = printed.decode(errors="replace")
        if check and process.returncode:
            raise SystemExit(f"{'' if shown else text}\n{command} ended with {process.returncode}.")
        return process.returncode, text

    def copy_the_clone(self):
        listed = output_of("git", "-C", ROOT, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
        for name in ("engine", "gui", "resources", "tests"):
            shutil.rmtree(self.source / name, ignore_errors=True)
        for name in filter(lambda name: (ROOT / name).is_file(), listed.split("\0")):
            (self.source / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(ROOT / name, self.source / name)

    def msiexec(self, *arguments):
        return self.run("msiexec", *arguments, "/qn", check=False)[0]

    def registry(self, key):
        return self.run("reg", "query", key, "/s", check=False)[1]

    def installed_versions(self):
        programs = self.registry(r"HKLM\Software\Microsoft\Windows\CurrentVersion\Uninstall")
        return re.findall(r"DisplayVersion\s+REG_SZ\s+(\S+)", programs)


@contextmanager
def switched_on(machine):
    machine.drive.parent.mkdir(exist_ok=True)
    server = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp"]
    with subprocess.Popen(server, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        os.environ["DISPLAY"] = f":{process.stdout.readline().strip()}"
        try:
            start("wineserver", "--persistent")
            start("wine", "wineboot")
            yield
        finally:
            subprocess.call(["wineserver", "-k"])  # of this prefix only
            process.terminate()


def setup(machine):
    for folder, package in ((machine.base, "python=3.12"), (machine.work / "icu", "icu")):
        shutil.rmtree(folder, ignore_errors=True)
        where = ["--root-prefix", machine.work / "conda", "--prefix", folder]
        output_of("micromamba", "create", "-y", *where, "--platform=win-64", "-c", "conda-forge", package)
    shutil.rmtree(machine.base / "lib", ignore_errors=True)  # Windows cannot tell it from Lib
    machine.run("winecfg", "-v", "win10")
    fill_gaps_in_wine(machine)
    machine.run(machine.base / "python.exe", "-m", "venv", "--clear", on_windows(machine.work / "venv"))
    machine.run(machine.python, "-m", "pip", "install", "-q", "--no-compile", "-e", ".[test,bundle]")
    print("ok     pip installs the project on a Windows Python", flush=True)


def fill_gaps_in_wine(machine):
    """What Windows 10 has and Wine 8 lacks. The project itself is run unchanged."""
    system = machine.drive / "windows" / "system32"
    (system / "ucrtbase.dll").unlink()
    shutil.copy(machine.base / "ucrtbase.dll", system)  # numpy needs its complex numbers
    for profile in system.glob("spool/drivers/color/*"):
        profile.unlink()  # Qt would ask Wine to convert it
    (machine.base / "DLLs" / "_wmi.pyd").unlink(missing_ok=True)
    copying = machine.base / "Lib" / "shutil.py"
    source = copying.read_text("utf-8")
    copying.unlink()  # a link into conda's cache
    copying.write_text(source.replace('hasattr(_winapi, "CopyFile2")', "False"), "utf-8")
    forward(system / "bcryptprimitives.dll", {"ProcessPrng": "advapi32.SystemFunction036"})  # for Rust code

    # Qt calls Windows' ICU by plain names. Every other build of ICU adds its version to each.
    libraries = machine.work / "icu" / "Library" / "bin"
    (common,) = libraries.glob("icuuc[0-9]*.dll")
    version = common.stem.removeprefix("icuuc")
    for library in (common, libraries / f"icudt{version}.dll"):
        shutil.copy(library, system)
    names = re.findall(
        rf"(?im)\] (ucnv_\w+)_{version}$", output_of("x86_64-w64-mingw32-objdump", "-p", common)
    )
    forward(system / "icuuc.dll", {name: f"{common.stem}.{name}_{version}" for name in names})


def forward(library, functions):
    """Make a DLL with no code, whose functions are those of other DLLs."""
    listing, nothing = library.with_suffix(".def"), library.with_suffix(".o")
    listing.write_text("EXPORTS\n" + "".join(f"{name}={real}\n" for name, real in functions.items()))
    output_of("x86_64-w64-mingw32-as", os.devnull, "-o", nothing)
    output_of("x86_64-w64-mingw32-ld", "--dll", "--entry=0", nothing, listing, "-o", library)


def tests(machine, *arguments):
    status, _ = machine.run(
        machine.python, "-m", "pytest", "-q", "-rfEs", *arguments, check=False, shown=True
    )
    expect(status == 0, "the tests pass")


def build(machine):
    machine.run(machine.python, r"resources\packaging\bundle.py", shown=True)


def installer(machine):
    new = max((machine.source / "dist").glob("*.msi"), key=os.path.getmtime)
    version, old = new.stem.rpartition("-")[2], older_installer(machine)
    folder = machine.drive / "Program Files" / "Regression Lab"
    entry = "**/Start Menu/Programs/Regression Lab.lnk"  # Wine puts even everyone's in the user's own menu
    for left_by_a_failure in (new, old):
        machine.msiexec("/x", on_windows(left_by_a_failure))

    expect(machine.msiexec("/i", on_windows(old)) == 0, "an older version installs silently")
    expect((folder / "outdated.txt").exists(), "it has a file that the new one lacks")
    expect(machine.msiexec("/i", on_windows(new)) == 0, "the new version installs over it silently")
    expect(machine.installed_versions() == [version], f"only version {version} is listed")
    expect(
        contents(folder) == contents(new.with_name("regression-lab")), "the files are the portable folder's"
    )
    links = [link.read_bytes() for link in machine.drive.glob(entry)]
    expect(any(b"Regression Lab\\Regression Lab.exe" in link for link in links), "the Start menu leads to it")
    expect(machine.msiexec("/i", on_windows(old)) == REFUSED, "the older version is now refused")

    use_the_programs(machine, folder, version)

    expect(machine.msiexec("/x", on_windows(new)) == 0, "it is removed silently")
    expect(not folder.exists(), "its folder is gone")
    expect(not any(machine.drive.glob(entry)), "its Start-menu entry is gone")
    expect("RegressionLab" not in machine.registry(r"HKCR\.reglab"), "the association is gone")
    expect(machine.installed_versions() == [], "it is no longer listed")


def older_installer(machine):
    (folder := machine.work / "older").mkdir(exist_ok=True)
    for name in ("Regression Lab.exe", "outdated.txt"):
        (folder / name).write_text("an older version")
    script = (
        "import sys, pathlib; from resources.packaging.installer import write_installer\n"
        "folder, icon, path = map(pathlib.Path, sys.argv[1:]); write_installer(folder, icon, '0.0.1', path)"
    )
    path, icon = folder.with_suffix(".msi"), machine.source / "build" / "regression-lab.ico"
    machine.run(machine.python, "-c", script, *map(on_windows, (folder, icon, path)))
    return path


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def use_the_programs(machine, folder, version):
    console, windowed = folder / "regression-lab.exe", folder / "Regression Lab.exe"
    for program, kind in ((console, "Windows CUI"), (windowed, "Windows GUI")):
        expect(kind in output_of("x86_64-w64-mingw32-objdump", "-p", program), f"{program.name} is {kind}")
        named = f"ProductVersion\0{version}".encode("utf-16-le")
        expect(named in program.read_bytes(), f"{program.name} states its version")
        expect(
            "Self-test passed" in machine.run(program, "--self-test")[1],
            f"{program.name} passes its self-test",
        )

    documents = machine.drive / "Übung 1"
    shutil.rmtree(documents, ignore_errors=True)
    documents.mkdir()
    report, data = documents / "report.pdf", on_windows(machine.source / "resources/datasets/auto.csv")
    machine.run(console, data, "--target", "mpg", "--features", "horsepower", "--report", on_windows(report))
    words = output_of("pdftotext", report, "-")
    expect("horsepower" in words and "39.936" in words, "the report's PDF reads as text, with the intercept")
    fonts = set(re.findall(r"(?m)^(?:\w+\+)?(\S+) +CID", output_of("pdffonts", report)))
    expect(fonts == {"DejaVuSans", "DejaVuSans-Bold"}, f"it is set in the app's font: {sorted(fonts)}")

    shutil.copy(machine.source / "tests/fixtures/version-1-typed-values.reglab", documents / "week 3.reglab")
    start("wine", "start", r"C:\Übung 1\week 3.reglab")
    title = ["xdotool", "search", "--sync", "--onlyvisible", "--name", r"^week 3\.reglab .*Regression Lab"]
    expect(
        subprocess.run(["timeout", "180", *title], capture_output=True).stdout, "a .reglab opens the window"
    )
    machine.run("taskkill", "/im", windowed.name)  # asks the window to close, as its × does
    deadline = time.monotonic() + 60
    while (
        running := windowed.name in machine.run("wmic", "process", "get", "name")[1].replace("\0", "")
    ) and (time.monotonic() < deadline):
        time.sleep(1)
    expect(not running, "the window closes")


def main(arguments):
    split = arguments.index("--") if "--" in arguments else len(arguments)
    steps = {step.__name__: step for step in (setup, tests, build, installer)}
    chosen = arguments[1:split] or list(steps)
    if not split or arguments[0].startswith("-") or set(chosen) - set(steps):
        raise SystemExit(__doc__)
    if missing := [tool for tool in TOOLS if not shutil.which(tool)]:
        raise SystemExit(f"Not installed: {', '.join(missing)}.\n\n{__doc__}")
    machine = Machine(Path(arguments[0]).resolve())
    machine.copy_the_clone()
    with switched_on(machine):
        for name in chosen:
            steps[name](machine, *(arguments[split + 1 :] if name == "tests" else ()))


if __name__ == "__main__":
    main(sys.argv[1:])
