#!/usr/bin/env python3
"""Give the exports to the systems that they are for, and compare with Norn on the sources."""

import argparse
import importlib
import json
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import export_workloads
from figures import ROOT, make_parser, print_table, resolve

STEPS = 6
# Prints each claim's verdict and all facts.
ENTISH_DRIVER = """
const [module, path] = process.argv.slice(1);
const entish = new (require(module).default)("1", false);
const claims = entish.parse(require("fs").readFileSync(path, "utf8"))
  .map(statement => [statement.type, entish.exec(statement)])
  .filter(([type]) => type === "claim").map(([, result]) => result.value);
const facts = Object.values(entish.tables).flat()
  .map(f => [f.table, ...f.fields.map(v => v.value)]);
console.log(JSON.stringify({claims, facts}));
"""


class Disagreement(Exception):
    pass


def require(holds: object, problem: str) -> None:
    if not holds:
        raise Disagreement(problem)


@dataclass
class Case:
    args: argparse.Namespace
    scratch: Path
    path: Path
    init: str | None = None

    def run(self, *command: object) -> subprocess.CompletedProcess[str]:
        return subprocess.run([str(word) for word in command], cwd=self.scratch, text=True,
                              stdin=subprocess.DEVNULL, capture_output=True, timeout=300)

    def ask(self, command: str, *words: object) -> Any:
        result = self.run(self.args.build / "src/cli/norn", command, self.path, *words, "--json",
                          "--seed=1", *(["--init", self.init] if self.init else []))
        require(result.returncode == 0, f"norn {command} failed: {result.stderr[-300:]}")
        return json.loads(result.stdout)

    def export(self, to: str, name: str) -> Any:
        return self.ask("export", "--to", to, "-o", self.scratch / name)

    def open_quests(self) -> list[Any]:
        return [quest for quest in self.ask("plan")["quests"] if quest["status"] != "inactive"]

    def check_plan(self, quest: str, plan: list[str]) -> bool:
        """Plays it in Norn, unless it has an N/A action, which cannot be played."""
        folder = self.path if self.path.is_dir() else self.path.parent
        text = "".join(path.read_text() for path in folder.glob("*.quest"))
        if set(re.findall(r"action N/A (\w+)", text)) & {step.split("(")[0] for step in plan}:
            return False
        after = self.ask("plan", *(f"--do={step}" for step in plan))["quests"]
        require({"name": quest, "status": "done"}.items()
                <= next(q for q in after if q["name"] == quest).items(),
                f"its plan does not finish {quest}")
        return True


def check_mainsequence(case: Case) -> Counter[str]:
    """How often each event occurs, exactly, by following every history with its own functions."""
    case.export("mainsequence", "events.json")
    peer = importlib.import_module("mainsequence")
    model = peer.EventModel(str(case.scratch / "events.json"))
    counts: dict[str, float] = defaultdict(float)
    states = {json.dumps(model.state): 1.0}
    for _ in range(STEPS):
        earlier, states = states, defaultdict(float)
        for state, chance in earlier.items():
            model.state = defaultdict(list, json.loads(state))
            events = model.filter_events()
            weights = {name: model.get_weight(event) for name, event in events.items()}
            for name, odds in peer.utils.make_probabilities(weights, beta=model.stability).items():
                model.state, model.running = defaultdict(list, json.loads(state)), True
                model.execute_event(events[name])
                counts[name] += chance * odds
                if model.running:
                    states[json.dumps({tag: sorted(labels) for tag, labels
                                       in sorted(model.state.items()) if labels})] += chance * odds
    ours = case.ask("forecast", "--exact", "--steps", STEPS)
    require(ours["exact"], "the forecast is not exact")
    for event in ours["events"]:
        require(abs(event["mean_count"] - counts[event["name"]]) < 1e-9,
                f"{event['name']}: {counts[event['name']]}, not {event['mean_count']}")
    return Counter({"mean counts": len(ours["events"])})


def check_entish(case: Case) -> Counter[str]:
    """Every claim must hold. Where the export gave no warning, so must exactly the same facts."""
    has_warnings = case.export("entish", "rules.ent")["refusals"]
    result = case.run("node", "-e", ENTISH_DRIVER, case.args.entish, "rules.ent")
    require(result.returncode == 0, result.stderr[-300:])
    theirs = json.loads(result.stdout)
    require(all(theirs["claims"]), "a claim fails")
    if has_warnings:
        return Counter(claims=len(theirs["claims"]))
    relations = set(re.findall(r"\b[a-z_]+(?=\()", (case.scratch / "rules.ent").read_text()))
    facts = {f"{name}({', '.join(map(str, fields))})" for name, *fields in theirs["facts"]}
    ours = {fact.replace('"', "")
            for fact in case.ask("query", " | ".join(f"{name}(?)" for name in relations))["facts"]}
    require(facts == ours, f"only one has {sorted(facts ^ ours)}")
    return Counter(claims=len(theirs["claims"]), facts=len(facts))


def check_mozok(case: Case) -> Counter[str]:
    """Each main quest's status and goal, and its plan, which must work and be no shorter."""
    case.export("quest", "world.quest")
    output = case.run(case.args.mozok / "libmozok/tests/puzzles/puzzle_solver", "world",
                      case.init or "Init").stdout
    require("Planning elapsed" in output, output[-300:])
    tally: Counter[str] = Counter()
    for quest in (quest for quest in case.open_quests() if quest["parent"] is None):
        name = quest["name"]
        status = re.search(rf"status: {name} = \w*?(UNREACHABLE|REACHABLE|DONE)", output)
        require(status and status[1].lower() == quest["status"],
                f"{name} is {status and status[1]}, not {quest['status']}")
        tally["statuses"] += 1
        if quest["status"] == "reachable":
            goal = re.search(rf"goal: {name} \d+ -> (\d+)", output)
            require(int(goal[1] if goal else 0) == quest["goal"], f"{name} has another goal")
            steps = output.split(f"plan: {name}\n")[1].split(">")[0]
            plan = [f"{action}({objects.strip()})"
                    for action, objects in re.findall(r"\d+\. (\w+) \((.*)\)", steps)]
            require(len(plan) >= len(quest["plan"]), f"{name} has a shorter plan")
            tally["plans played in Norn"] += case.check_plan(name, plan)
    return tally


def read_plan(task: Path, text: str) -> list[str]:
    """In the project's own names."""
    pddl = (task / "domain.pddl").read_text() + (task / "problem.pddl").read_text()
    body = re.sub(r";.*|\((domain|problem).*", "", pddl)
    names = {word.lower(): word for word in re.findall(r"(?<![?:\w-])[\w-]+", body)}
    names |= {new.lower(): old for new, old in re.findall(r"^; (\S+) = (\S+)", pddl, re.MULTILINE)}
    steps = [[names[word] for word in step.split()] for step in re.findall(r"(?m)^\((.*)\)", text)]
    return [f"{action}({', '.join(objects)})" for action, *objects in steps]


def check_downward(case: Case) -> Counter[str]:
    """It must solve just the quests that Norn does, with plans that work."""
    case.export("pddl", "pddl")
    tally: Counter[str] = Counter()
    for quest in case.open_quests():
        task = case.scratch / "pddl" / quest["name"]
        code = case.run(sys.executable, case.args.downward / "fast-downward.py", "--alias",
                        "lama-first", task / "domain.pddl", task / "problem.pddl").returncode
        # 10 to 12 say that there is no plan.
        require(code in (10, 11, 12) if quest["status"] == "unreachable" else code == 0,
                f"{quest['name']} is {quest['status']}, and it ends with {code}")
        tally["solved" if code == 0 else "found unsolvable"] += 1
        if quest["status"] == "reachable":
            plan = read_plan(task, (case.scratch / "sas_plan").read_text())
            tally["plans played in Norn"] += case.check_plan(quest["name"], plan)
    return tally


def compare(args: argparse.Namespace, check: Callable[[Case], Counter[str]], samples: list[str],
            write: Callable[[random.Random, Path], None]) -> tuple[int, int, Counter[str]]:
    """How many projects were tried, how many agree, and on what. A sample may name its init."""
    tried, agreed, tally = 0, 0, Counter[str]()
    for sample in [*samples, *range(args.seed, args.seed + args.projects)]:
        with tempfile.TemporaryDirectory() as folder:
            case = Case(args, Path(folder), Path(folder) / "project")
            if isinstance(sample, int):
                case.path.mkdir()
                write(random.Random(sample), case.path)
            else:
                name, _, init = sample.partition(" ")
                case.path, case.init = ROOT / name, init or None
                if not case.path.exists():
                    print(f"Skipped: {name}, which is absent.", file=sys.stderr)
                    continue
            tried += 1
            try:
                tally += check(case)
                agreed += 1
            except Disagreement as problem:
                print(f"{check.__name__}, {sample}: {problem}", file=sys.stderr)
    return tried, agreed, tally


def in_corpus(folder: str, *names: str) -> list[str]:
    return [f"../shared/corpus/{folder}/{name}" for name in names]


EVENTS = ["rulesets/saltmarsh.json", "rulesets/winter-pass.json",
          *in_corpus("mainsequence", "planet.json", "bank_heist.json")]
RULES = in_corpus("entish", "readme.ent", "auric_sheet.ent", "dungeon_world.ent")
QUESTS = ["quests/wedding-cake/main.qsf", "quests/lighthouse.quest", *in_corpus(
    "mozok", "tutorial/tutorial.qsf", "manual/main.qsf", "quests/save_princess.quest",
    "quests/cursed_cave.quest", "puzzles/hanoi_towers.quest", "puzzles/wolf_goat_cabbage.quest",
    "puzzles/push_blocks.quest Init_Reachable", "puzzles/push_blocks.quest Init_Unreachable")]
EXTENDED_QUESTS = ["quests/stepping-stones.quest"]


def main() -> int:
    parser = make_parser(__doc__, "mainsequence", "mozok", "downward")
    parser.add_argument("--entish", type=resolve,
                        help="Entish's src/entmoot.ts at commit 16fd7e2, as a module for Node")
    parser.add_argument("--projects", type=int, default=20, help="random ones, for each system")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if args.mainsequence:
        sys.path.insert(0, str(args.mainsequence))

    results = {name: compare(args, check, samples, write) for name, peer, check, samples, write in (
        ("MainSequence", args.mainsequence, check_mainsequence, EVENTS,
         export_workloads.write_events),
        ("Entish", args.entish, check_entish, RULES, export_workloads.write_rules),
        ("LibMozok", args.mozok, check_mozok, QUESTS, export_workloads.write_quests),
        ("Fast Downward", args.downward, check_downward, QUESTS + EXTENDED_QUESTS,
         export_workloads.write_quests)) if peer}
    if not results:
        parser.error("give the path of at least one system")
    print_table(["System", "Projects", "Agree", "Compared"],
                [[name, str(tried), str(agreed),
                  ", ".join(f"{count:,} {what}" for what, count in tally.items())]
                 for name, (tried, agreed, tally) in results.items()])
    return int(any(agreed < tried for tried, agreed, _ in results.values()))


if __name__ == "__main__":
    sys.exit(main())
