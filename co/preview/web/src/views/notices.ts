// What is wrong, or worth knowing, above the picture.

import { acceptOffers, declineOffers, keepMine, revert } from "../commands/knobs.ts";
import { adoptLostScene } from "../commands/navigate.ts";
import { toSeconds } from "../model/basics.ts";
import { type Choice, listNotices, type Notice, type Remedy } from "../model/notices.ts";
import { failure } from "../model/state.ts";
import { byId, html, List, quietButton, setText, type View } from "./dom.ts";
import type { Page, Render } from "./page.ts";

function apply({ store, saver }: Page, remedy: Remedy): Promise<void> | void {
  switch (remedy.kind) {
    case "keep mine":
      return store.run(keepMine(remedy.names));
    case "take theirs":
      return store.run(revert(remedy.names));
    case "accept":
      return store.run(acceptOffers(remedy.offers));
    case "decline":
      return store.run(declineOffers(remedy.offers));
    case "save anyway":
      return saver.saveAnyway();
    case "take in":
      return saver.takeInVisit();
    case "leave":
      return store.endVisit();
    case "restore file":
      return saver.remakeFile("its last values");
    case "empty file":
      return saver.remakeFile("nothing");
    case "adopt scene":
      return store.run(adoptLostScene);
    case "dismiss":
      return store.set({ message: null, saveDoubt: null });
  }
}

function choiceView(page: Page, first: Choice): View<Choice> {
  let choice = first;
  const shows = html("code", {});
  return {
    element: html(
      "span",
      { className: "choice" },
      quietButton(choice.label, () => apply(page, choice.remedy)),
      shows,
    ),
    update(newer: Choice): void {
      choice = newer;
      setText(shows, choice.shows ?? "");
    },
  };
}

function noticeView(page: Page, { tone }: Notice): View<Notice> {
  const [text, row] = [html("span", {}), html("span", {})];
  const choices = new List<Choice & { id: string }>(row, (choice) => choiceView(page, choice));
  return {
    element: html("p", { className: tone ?? "" }, text, row),
    update(notice: Notice): void {
      setText(text, notice.text);
      choices.show((notice.choices ?? []).map((choice) => ({ ...choice, id: choice.label })));
    },
  };
}

export function mountNotices(page: Page): Render {
  const notices = new List<Notice>(byId("notices"), (notice) => noticeView(page, notice));
  return (state) => {
    notices.show(listNotices(state));
    const failed = failure(state);
    setText(byId("error"), failed ? `At ${toSeconds(failed.frame)} s: ${failed.message}` : "");
    byId("error").hidden = !failed;
  };
}
