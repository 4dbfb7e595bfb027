#!/usr/bin/env python3
"""Visits every screen, dialog, popover, bar and empty state, and saves a picture of each.

    tour.py [--large] [--dark] [--high-contrast] [--language ko] [--scale 2] build/ui/monstersheet FOLDER [LEG...]

The window is 1366x768, or with --large 1920x1080. Without LEG, it takes every leg of the tour.
It fails if the program warns.
"""

import argparse
import pathlib
import shutil
import signal
import sys
import time

from desktop import Desktop, wait_for
from drive import perform

EXAMPLES = pathlib.Path(__file__).resolve().parents[2] / "data/examples"
SIZES = ((1366, 768), (1920, 1080))

FAULTY = {
    "breeds.csv": "name,parent,level,hp,damage,target_win\nslime,,1,10,2,10..20\nooze,silme,2,,,\n"
                  "bat,,3,many,,\nwolf,,4,=level*,,\nchest,,1,,,\n",
    "encounters.csv": "name\nmarsh\n",
    "slots.csv": "encounter,breed,weight\nmarsh,slime,3\nmarsh,wolf,1\n",
    "patterns.csv": "name\nslam\n",
}
GAME = {
    "mobs.csv": "id,name,hp,atk,crit_rate,weapon_id\n101,crab,40,3,5,9001\n102,moth,25,6,10,9002\n",
    "weapons.csv": "id,name,power\n9001,claw,3\n9002,dust,5\n",
    "waves.csv": "stage_id,wave,mob_id,count\n1,1,101,2\n1,2,102,3\n",
}
SHEET = "Monsters of the marsh\nName,MaxHP,ATK1,Speed,Drops\nslime,40,3,swim,gel\n고블린,80,9,walk,\n"

# What the legs point at, in the small window and in the large one.
PLACES = {
    "open": ((79, 28), (79, 28)),
    "cell": ((470, 192), (520, 192)),
    "inherited": ((470, 322), (520, 322)),
    "header": ((590, 113), (645, 113)),
    "figure": ((915, 192), (1060, 192)),
    "undo": ((103, 28), (113, 28)),
    "play": ((1341, 440), (1895, 621)),
    "tile": ((1010, 536), (1370, 717)),
    "point": ((682, 548), (986, 742)),
    "field": ((1100, 352), (1070, 352)),
    "error": ((470, 192), (470, 192)),
    "results": ((830, 717), (1200, 1029)),
    "more": ((80, 709), (80, 1021)),
    "players": ((1100, 75), (1490, 75)),
    "arena": ((985, 340), (1345, 500)),
    "board": ((1000, 385), (1380, 566)),
    "speed": ((1072, 440), (1438, 621)),
    "seed": ((1241, 440), (1795, 621)),
    "report": ((1007, 479), (1397, 660)),
    "health": ((1115, 479), (1552, 660)),
    "log": ((1212, 479), (1696, 660)),
    "states": ((1308, 479), (1838, 660)),
}

# Each leg starts the program on a project, and takes steps as drive.py reads them. There are also:
#   see NAME      saves a picture          choose FILE   answers a file chooser, in the home folder
#   start FILE    starts the program       crash         kills it
#   go NAME       goes to a row or table   write FILE    spoils a file, or adds a row to a table
#   finish        waits for the fights     tip PLACE     saves a picture of the tooltip there
LEGS = {
    "welcome": (None, """
        wait 3; see welcome; key alt+n; see templates; key Escape
        key F10; see main-menu; key Escape; click open; see open-menu; key Escape
        key ctrl+question; wait 1; see shortcuts; key Escape; key F10; key u; wait 1; see about
        key Escape; key ctrl+n; see new-project; key alt+2; see no-encounters; key alt+1
        key ctrl+shift+l; see no-plot; click more; see more-tables; key F1; wait 2; see help"""),
    "sheet": ("emberwood", """
        key Down Right Right Right; wait 2; see sheet
        key F2; type +le; see completion; key Escape Escape; key Left Left; key alt+Down; see picker
        key Escape; key F4; see column-menu; key v; see filter-values; key Escape; key Menu
        see cell-menu; key Escape; go color; key alt+Down; see colour-picker; key Escape; go image
        key alt+Down; see creature-picker; key Escape; go passives; key alt+Down; see list-picker
        key Escape; key End; key Right Right; wait 3; see result-columns; click results
        see results-menu"""),
    "tooltips": ("emberwood", """
        key Right Right Right; type 440; key Return Up; wait 6; tip cell; tip inherited; tip header
        tip figure; tip undo; tip play; tip tile; key ctrl+shift+l; tip point; key Escape F5
        tip field"""),
    "form": ("emberwood", """
        key Down Down F5; wait 1; see form; key F6 Down Down Down alt+Down; see form-picker
        key Escape End; wait 1; key End; see form-links; key Home Escape shift+Down
        see form-compared; key shift+Down F6 Next Next; see form-lists-compared; key Escape
        key ctrl+End Down; see form-without-row; go game
        see game; type turns; key Return; see game-in-turns"""),
    "bars": ("emberwood", """
        key Right Right Right shift+Down shift+Down; key ctrl+m; type *1.1; see adjust; key Escape
        key ctrl+h; type slime; see replace; key Escape; key ctrl+alt+e; see fill-new-rows
        key Escape; key ctrl+shift+f; type hp>300; wait 1; see filter; type 000; wait 1
        see no-matches; key Escape; key ctrl+k; type sl; see go-to; key Escape; key F4; key o
        key F7; key ctrl+alt+equal ctrl+alt+equal F8; see heat-colours-zoomed"""),
    "panels": ("emberwood", """
        key ctrl+u; see used-by; key Escape; key Right Right Right; key ctrl+shift+l; see plot
        key Escape; go wolf; key ctrl+l; see drops; key Escape; go items; wait 8; see where-it-drops
        go statuses; key ctrl+l; wait 1; see effects; key Escape; go meteor rain; key ctrl+shift+t
        wait 1; see timeline; key Escape; go acid pool; wait 1; see skills; go toll gate; wait 3
        see side-view; go marsh crossing; wait 6; see run; key ctrl+shift+b; finish; see fit-run"""),
    "fight": ("emberwood", """
        wait 2; key Right Right Right; type 440; key Return Up; wait 4; see report; click health
        see health; click log; see log; click states; see states; click report; click players
        see players; key Escape; click seed; see seed; key Escape; click speed; see speed
        key Escape; click arena; key Return; see unit-card; key Escape; key f; wait 2; see expanded
        key End; see result; key p; see steering"""),
    "turns": ("rookford", """
        go toll house; wait 2; click board; key Home Right Right Right
        wait 2; see turns; click states; wait 1; see turns-log; click board; key p; wait 4
        see turns-menu; key 1; see turns-targets; key Escape f; wait 2; key End; wait 3
        see turns-result"""),
    "party": ("emberwood", """
        go barrow gate; wait 8; see party; click arena; key f p 2; wait 2; see party-steering"""),
    "balance": ("emberwood", """
        key Right Right Right; type 460; key Return Up; wait 3; key alt+v; finish; see solve
        key Escape; key alt+i; see fighting; finish; see sensitivity; key Escape; key alt+w; finish
        see sweep; key alt+o; wait 1; key End Return; finish; see matrix; key Escape
        key ctrl+shift+b; finish; see fit"""),
    "problems": ("faulty", """
        wait 2; see problems; tip error; key F8 F8; wait 1; see cannot-run; go marsh; see weights; go slam
        see no-steps; key ctrl+alt+x; see export-menu; key Down Return; see export-blocked"""),
    "dialogs": ("emberwood", """
        key ctrl+minus; see delete-rows; key Escape; key F4; key n; type hp; wait 1
        see new-column; key Escape; key F10; key t; see new-table; key Escape; key ctrl+shift+k
        wait 1; see mechanics; type poison; key Return; see mechanic; key Escape Escape
        key shift+Down shift+Down Menu h x; wait 1; see extract-parent; key Escape
        key Menu h s; wait 2; see families; key Escape; key ctrl+Home; type ooze; key Return
        key F10; key c; wait 2; see changes; key Escape; key ctrl+alt+x; key Up Return
        see live-link; key Escape; key ctrl+alt+x; key Down Return; wait 2; see presets; key Escape
        key ctrl+w; see save-changes; key Escape
        write emberwood/curve.csv; wait 3; see changed-on-disk"""),
    "import": ("emberwood", """
        key ctrl+shift+o; choose marsh.csv; wait 2; see import; key alt+f; see import-stats
        key alt+p; see import-player
        key Escape; key ctrl+shift+o; choose legacy.csv; wait 2; see import-refused"""),
    "game": ("game", "wait 4; see import-game; key alt+j; see import-joins"),
    "recovery": ("emberwood", """
        type ooze; key Return; wait 3; crash; start emberwood; see restored; wait 2; crash
        start -; see recent; key ctrl+n; type bat; key Return; wait 3; crash
        write broken.monstersheet; start broken.monstersheet; wait 1; see first-message
        key Escape; wait 1; see second-message"""),
    "korean": ("dokkaebi", "wait 3; see korean-names; crash; start yonggung; wait 5; see korean-turns"),
}


class Tour:
    def __init__(self, desktop, options):
        self.desktop, self.options = desktop, options

    def lay_out_files(self):
        home = self.desktop.home
        shutil.copytree(EXAMPLES, home, dirs_exist_ok=True)
        for folder, files in ("faulty", FAULTY), ("game", GAME):
            (home / folder).mkdir()
            for name, text in files.items():
                (home / folder / name).write_text(text, encoding="utf-8")
        (home / "marsh.csv").write_text(SHEET, encoding="utf-8")
        (home / "legacy.csv").write_text(SHEET, encoding="cp949")

    def see(self, name):
        self.desktop.screenshot(self.options.folder / f"{name}.png")

    def locate(self, place):
        return [side * self.options.scale for side in PLACES[place][self.options.large]]

    def tip(self, place):
        x, y = self.locate(place)
        for offset in 2, 1, 0:  # GTK shows none until the pointer moves within the widget
            self.take(f"hover {x - offset} {y}")
        self.take("wait 1")
        self.see(f"{place}-tooltip")
        self.take("hover 0 0")

    def start(self, project):
        self.desktop.launch(self.options.program, *[self.desktop.home / project] * (project != "-"))

    def go(self, name):
        for step in ("key ctrl+k", f"type {name}", "key Return"):
            self.take(step)

    def crash(self, _):
        self.desktop.stop(self.desktop.app, signal.SIGKILL)

    def finish(self, _):
        def workers_time():
            pid, ticks = self.desktop.app.pid, []
            for path in f"/proc/{pid}/stat", f"/proc/{pid}/task/{pid}/stat":
                ticks.append(int(pathlib.Path(path).read_text().rpartition(")")[2].split()[11]))
            return ticks[0] - ticks[1]

        for _ in range(120):
            before = workers_time()
            time.sleep(2)
            if workers_time() - before < 3:
                return

    def write(self, name):
        with (self.desktop.home / name).open("a") as file:
            file.write("99\n")

    def choose(self, name):
        wait_for(lambda: self.desktop.run("xdotool", "getactivewindow", check=False).strip()
                 not in ("", self.desktop.window), "the file chooser")
        for step in ("wait 1", "key ctrl+l", f"type {self.desktop.home / name}", "key Return"):
            self.take(step)

    def take(self, step):
        verb, _, rest = step.partition(" ")
        if verb in ("see", "tip", "go", "start", "crash", "write", "choose", "finish"):
            getattr(self, verb)(rest)
        elif verb == "click" and rest in PLACES:
            x, y = self.locate(rest)
            self.desktop.hover(x - 2, y)
            perform(self.desktop, f"click {x} {y}")
            self.desktop.hover(0, 0)
        else:
            perform(self.desktop, step)


def take_leg(options, project, steps):
    """Returns the warnings that the program printed."""
    env = {"ADW_DEBUG_COLOR_SCHEME": "prefer-dark" if options.dark else "default",
           "ADW_DEBUG_HIGH_CONTRAST": str(int(options.high_contrast)),
           "LANGUAGE": options.language, "GDK_SCALE": str(options.scale),
           "GSETTINGS_BACKEND": "keyfile"}
    with Desktop(tuple(side * options.scale for side in SIZES[options.large]), **env) as desktop:
        tour = Tour(desktop, options)
        tour.lay_out_files()
        tour.start(project or "-")
        desktop.hover(0, 0)
        for step in steps.strip().replace("\n", ";").split(";"):
            tour.take(step.strip())
        return desktop.complaints()


def main():
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--large", action="store_true")
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--high-contrast", action="store_true")
    parser.add_argument("--language", default="en")
    parser.add_argument("--scale", type=int, default=1)
    parser.add_argument("program")
    parser.add_argument("folder", type=pathlib.Path)
    parser.add_argument("legs", nargs="*", metavar="leg", help=", ".join(LEGS))
    options = parser.parse_args()
    if unknown := set(options.legs) - set(LEGS):
        parser.error(f"no such leg: {', '.join(unknown)}")
    options.folder.mkdir(parents=True, exist_ok=True)
    complaints = [f"{leg}: {complaint}" for leg in options.legs or LEGS
                  for complaint in take_leg(options, *LEGS[leg])]
    sys.exit("\n".join(complaints) or None)


if __name__ == "__main__":
    main()
