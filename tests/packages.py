"""Makes a folder look as if a package had been installed into it."""


def install(folder, entry_points, name="my_plugins"):
    """`entry_points` maps each group to its names and their targets."""
    installed = folder / f"{name}-1.0.dist-info"
    installed.mkdir()
    (installed / "METADATA").write_text(f"Name: {name}\nVersion: 1.0\n")
    groups = ((f"[{group}]", *(f"{k} = {v}" for k, v in points.items())) for group, points in entry_points.items())
    (installed / "entry_points.txt").write_text("\n".join(line for group in groups for line in group))
