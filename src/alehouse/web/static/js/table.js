// The table page: updates come in by the link, are paced as frames, and moves go out.

import { claimSeat, listenForActions } from "./actions.js";
import { showTurn } from "./bar.js";
import { Board } from "./board.js";
import { chime } from "./chime.js";
import { Doubt } from "./doubt.js";
import { Hints } from "./hint.js";
import { get, reason } from "./http.js";
import { Link } from "./link.js";
import * as log from "./log.js";
import { recall, remember } from "./memory.js";
import { Parts, visible } from "./morph.js";
import { Mover } from "./mover.js";
import { Pacer } from "./pacer.js";
import { Sequel } from "./sequel.js";
import { listenForSettings } from "./settings.js";
import { closeSheet, openSheet, say } from "./sheet.js";
import { _ } from "./words.js";

const OVERDUE = 1500; // how long a socket may take to tell of our own move
const WORTH_SKIPPING = 900;
const GREETING = 5000;
const OPENED = 50; // how many tables the browser remembers having opened
const STATUSES = ["waiting", "playing", "over"];

const byId = (name) => document.getElementById(`table-${name}`);
const root = document.getElementById("board");
const { base, table, players } = root.dataset;
const panels = new Parts(document.body);
const sequel = new Sequel();
const doubt = new Doubt();

let latest = null; // the last update
let looking = null; // on a shared device, the seat whose hand is uncovered
let status = null; // the table's, as far as it has been shown
let whole = false; // whether the next update must draw all afresh
let ownTurn = true; // whether nobody else could have moved in place of our last move
let actedAt = null; // the table's stamp when the last action was sent

const paint = (page) => board.focus.beside(() => panels.paint(page));

function play(move, element) {
  const frame = pacer.shown;
  if (!frame.yours || pacer.behind || mover.sent >= frame.ply) return;
  element.classList.add("pending");
  board.tips.dismiss();
  ownTurn = frame.actor !== null;
  sequel.begin(frame, element.dataset.then);
  mover.send(frame, move);
}

const board = new Board(root, {
  move: play,
  reveal() {
    if (!pacer.waiting) return;
    board.tips.dismiss();
    pacer.goOn();
  },
  detail: (pick) => get(`${base}/detail`, { pick, seat: looking }).catch(complain),
});

const hints = new Hints(`${base}/hint`, {
  mark() {
    board.release();
    board.show(hints.partsOf(pacer.shown));
  },
  play,
  failed: complain,
});

const mover = new Mover(`${base}/move`, {
  sending() {
    say("");
    board.release();
    pacer.goOn();
  },
  accepted(ply) {
    setTimeout(() => latest.ply > ply || link.restart(), link.live ? OVERDUE : 0);
  },
  refused(error, ply) {
    sequel.underWay = false;
    doubt.raise(error, () => latest.ply > ply, ownTurn);
    clearPending();
    board.show(pacer.shown.parts, { settled: !pacer.behind }); // without the hint, which has gone
    settle();
    link.restart();
  },
});

const pacer = new Pacer({
  pass(frame) {
    log.write(frame.lines);
    if (frame.update) paint(frame.update.page);
  },
  show(frame) {
    if (frame.update) paint(frame.update.page);
    clearPending();
    if (frame.cover) board.forget();
    board.show(hints.partsOf(frame), { settled: !pacer.behind });
    if ((frame.yours || latest.watching) && root.dataset.ply !== String(frame.ply)) board.follow();
    root.dataset.ply = frame.ply;
    cover(frame.cover);
  },
  changed: settle,
});

const link = new Link(base, {
  cursor: () => ({
    seat: looking,
    ...(whole ? {} : latest?.cursor),
    first: recall("opened", []).includes(table) ? null : true,
  }),
  update: receive,
  connected(yes, why) {
    const text = yes ? "" : why || _("Connection lost. Trying again…");
    if (byId("offline").textContent !== text) byId("offline").textContent = text;
  },
});

/** Whether an update lacks something that the last one had. */
function goesBack({ ply, status, cursor }) {
  if (ply !== latest.ply) return ply < latest.ply;
  const earlier = STATUSES.indexOf(status) < STATUSES.indexOf(latest.status);
  return earlier || cursor.trail !== latest.cursor.trail;
}

function startOver() {
  sequel.underWay = false;
  mover.forget();
  hints.follow(null);
  closeSheet();
  say(_("The table has been put back to an earlier point."));
}

function receive(update) {
  if (latest && goesBack(update)) {
    // It may only have been overtaken. If a fresh look says the same, a backup was restored.
    if (!whole) return lookAs(looking);
    if (update.status === "waiting") return location.reload();
    startOver();
  }
  // A name that has been removed must leave the log too.
  if (pacer.shown && update.names !== latest.names && !whole) return lookAs(looking);
  if (latest && update.misses !== latest.misses) {
    mover.forget();
    mover.spare(update.ply);
    if (sequel.underWay) {
      sequel.underWay = false;
      return link.restart(); // for the steps that the sequel has kept back
    }
  }
  if (sequel.underWay) return playOn(update);
  const afresh = update.log && (whole || !pacer.shown || update.ply > latest.ply);
  if (latest && !latest.rematch && update.rematch) location.assign(update.rematch);
  // Starting with fewer players than seats makes it another game, with another still layer.
  if (update.players !== Number(players)) return location.reload();
  if (afresh && update.taken_back && pacer.shown && !whole) say(_("A move was taken back."));
  // Panels that tell of moves wait for their frames, which may in turn wait for a tap.
  if (!pacer.shown || update.ply === latest.ply) paint(update.page);
  latest = update;
  whole = false;
  doubt.review();
  if (!update.frames.length) {
    const name = document.querySelector("#table-lobby [data-remembered]");
    if (name && status === null) name.value ||= document.querySelector("meta[name=visitor-name]").content;
    return settle();
  }
  const opened = recall("opened", []);
  if (!opened.includes(table)) {
    remember("opened", [table, ...opened].slice(0, OPENED));
    if (update.page["table-greeting"]) greet();
  }
  if (update.taken_back) mover.spare(update.ply);
  if (afresh) {
    pacer.clear();
    log.rewrite(update.log);
  }
  update.frames.at(-1).update = update;
  sequel.hurry(update.frames);
  pacer.add(update.frames);
  if (!update.taking_part) pacer.waitNoMore();
}

function playOn(update) {
  const move = sequel.next(update);
  if (move) mover.send(update, move);
  else if (!sequel.underWay) link.restart();
}

/** Say who is who at a rematch, until the first tap or for a few seconds. */
function greet() {
  const hide = () => (byId("greeting").hidden = true);
  byId("greeting").hidden = false;
  setTimeout(hide, GREETING);
  addEventListener("click", hide, { once: true });
}

/** What the page is doing, which #board carries as data-state. */
function stateOf(frame) {
  if (!frame) return "lobby";
  if (pacer.waiting) return "waits";
  if (pacer.behind) return "showing";
  if (frame.cover) return "covered";
  if (mover.sent >= frame.ply) return "sending";
  if (frame.yours) return mover.forcing === null ? "yours" : "forced";
  if (latest.status !== "over") return "theirs";
  return pacer.resting ? "over" : "showing";
}

function settle() {
  const frame = pacer.shown;
  if (!frame && latest.status !== "waiting") return;
  mover.force(pacer.behind ? null : frame);
  const state = (root.dataset.state = stateOf(frame));
  if (state !== "showing" || !pacer.behind) byId("skip").hidden = true;
  else if (pacer.backlog > WORTH_SKIPPING) byId("skip").hidden = false;
  if (!pacer.behind && !pacer.inSuspense) log.note(latest.news);
  hints.follow(state === "yours" ? frame : null);
  if (!pacer.inSuspense) showTurn(state, frame, root.querySelector("[data-reveal]"));
  const before = status;
  status = { lobby: "waiting", over: "over" }[state] ?? "playing";
  document.body.dataset.status = status;
  if (before === "waiting" && status === "playing") closeSheet();
  if (status === "over" && before !== "over") finish(before === "playing");
}

function finish(justNow) {
  if (justNow) chime(latest.won ? "won" : "over");
  closeSheet();
  if (!visible(byId("result"))) openSheet("table-result");
  else if (justNow) byId("result").focus();
}

function cover(next) {
  byId("cover").hidden = !next;
  root.inert = Boolean(next);
  if (!next) return;
  for (const blank of byId("cover").querySelectorAll("[data-name]")) blank.textContent = next.name;
  if (looking === null) return;
  byId("cover").focus();
  lookAs(null);
}

function lookAs(seat) {
  looking = seat;
  whole = true;
  return link.restart();
}

function clearPending() {
  for (const element of root.querySelectorAll(".pending")) element.classList.remove("pending");
}

function complain(error) {
  say(reason(error));
  return {};
}

byId("skip").addEventListener("click", () => {
  pacer.skip();
  board.focus.take();
});
byId("uncover").addEventListener("click", async () => {
  await lookAs(pacer.shown.cover?.seat ?? looking);
  board.focus.take();
});
listenForSettings(board.tips);
listenForActions(base, {
  context() {
    actedAt = latest.cursor.stamp;
    return { ply: latest.ply };
  },
  done: () => link.restart(),
  failed(error) {
    doubt.raise(error, () => latest.cursor.stamp !== actedAt);
    link.restart();
  },
});
await claimSeat(base).catch(complain);
link.restart();
