"""Shows a ranking on GitHub: always in the job summary and as annotations, and on the pull request where allowed."""

import os
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from fltool.domain.ranking import Ranking, Status
from fltool.errors import FltoolError
from fltool.errors import github as messages
from fltool.github import pulls, runner
from fltool.github.annotations import Annotator
from fltool.github.client import ApiError, Client
from fltool.github.event import SHA, Event
from fltool.github.repository import server_url, source_url
from fltool.github.sticky import Posted, StickyComment
from fltool.reports import wording
from fltool.reports.markdown_text import code, linked
from fltool.reports.publishing import publishable
from fltool.reports.render import render
from fltool.reports.safety import safe_for_log, shorten

LONGEST_KEY = 120


@dataclass
class Publisher:
    """`pull_request` overrides the event's. Without `comment`, only the summary and annotations are written.

    With `build_passed`, nothing is blamed anywhere but in the summary. `root` is in the checkout, if there is one.
    """

    event: Event
    repository: str
    pull_request: int = 0
    template: Path | None = None
    comment: bool = True
    build_passed: bool = False
    root: Path = field(default_factory=Path)
    token: str = field(default="", repr=False)

    def publish(self, ranking: Ranking, key: str, build: str) -> str:
        """Returns the comment's address, if there is one. `build` is any text that tells this job's builds apart."""
        ranking = publishable(self._with_trusted_links(ranking))
        report = render(ranking, "markdown", self.template)
        runner.add_summary(report)
        if self.build_passed and ranking.failures:
            runner.warn(messages.GREEN_DESPITE_FAILURES.text())
        # A relaying run belongs to the default branch, where the pull request's line numbers mean nothing.
        if runner.in_actions() and not (self.event.is_relayed or self.build_passed):
            Annotator(self._client, self.repository, self.root, self.event.head).annotate(ranking)
        if not self.comment:
            return ""
        try:
            posted = self._write_comment(ranking, report, key, build)
        except ApiError as error:
            if error.status != 403 or not runner.in_actions():
                raise
            runner.warn(messages.MAY_NOT_COMMENT.text())
            return ""
        runner.say(f"{posted.phrase}: {posted.url}" if posted.url else posted.phrase)
        return posted.url

    def _write_comment(self, ranking: Ranking, report: str, key: str, build: str) -> Posted:
        if not (self.event.is_relayed or self.pull_request or self.event.pull_request):
            if runner.in_actions():
                return Posted("this run has no pull request, so the result is in the job summary")
            raise messages.NO_PULL_REQUEST.error("fltool comment")
        if not self.repository:
            raise messages.NO_REPOSITORY.error("fltool comment")
        if not self._number:
            return Posted("no open pull request is at the commit that this run built, so no comment was written")
        is_green = self.build_passed or ranking.status is Status.NO_FAILURES
        text = f"{_resolved(ranking) if is_green else report}\n{self._footer(ranking, key)}"
        # That a build broke before its tests is in plain sight already, and is not worth a notification.
        is_red = not is_green and bool(ranking.failures or ranking.suspects or ranking.files)
        writer = f"{runner.job_identity()} {build}"
        sticky = StickyComment(self._client, self.repository, self._number, key, self.event.order, writer)
        return sticky.write(text, is_red=is_red)

    @cached_property
    def _client(self) -> Client:
        return Client(self.token)

    @cached_property
    def _number(self) -> int:
        """The pull request, if the result is of its newest commit."""
        if self.event.is_relayed:
            return pulls.relayed_pull_request(self._client, self.repository, self.event, self.pull_request)
        number = self.pull_request or self.event.pull_request
        head = self.event.head if number == self.event.pull_request else ""
        return 0 if pulls.has_moved_on(self._client, self.repository, number, head) else number

    def _with_trusted_links(self, ranking: Ranking) -> Ranking:
        """A result may come from a fork, so its own `source_url` is never used."""
        commit = ranking.commit
        if self.event.is_relayed:
            commit = commit if commit and self._was_built(commit) else ""
        elif not commit and SHA.fullmatch(os.environ.get("GITHUB_SHA", "")):
            commit = os.environ["GITHUB_SHA"]
        return replace(ranking, commit=commit, source_url=source_url(self.repository, commit, ranking.folder))

    def _was_built(self, commit: str) -> bool:
        try:
            return pulls.is_build_of(self._client, self.repository, commit, self.event.head)
        except FltoolError as error:
            runner.warn(messages.COMMIT_UNCHECKED.text(error=error))
            return False

    def _footer(self, ranking: Ranking, key: str) -> str:
        home = f"{server_url()}/{self.repository}"
        parts: list[str] = [code(shorten(safe_for_log(key), LONGEST_KEY))]
        # People know their own commit, not the merge that GitHub made of it.
        if commit := self.event.head or ranking.commit:
            parts.append(f"commit {linked(code(commit[:7]), f'{home}/commit/{commit}')}")
        if run := self.event.order[0]:
            parts.append(linked("build log", f"{home}/actions/runs/{run}"))
        line = " · ".join(filter(None, parts))
        return f"<sub>{line}</sub>" if line else ""


def _resolved(ranking: Ranking) -> str:
    if ranking.failures:
        return f"### fltool: the build passes\n\n{messages.GREEN_DESPITE_FAILURES.text()}\n"
    return f"### fltool: resolved\n\nNo test fails now. {wording.tally(ranking)}".rstrip() + "\n"
