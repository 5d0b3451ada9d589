"""Where a visitor is in the course, and what they have answered."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from gsvis.app.player import Event
from gsvis.app.session_state import SessionState
from gsvis.errors import InputError
from gsvis.lessons.answers import Answer, changes_of, spec_with, typed_number
from gsvis.lessons.course import read_uploaded
from gsvis.lessons.lesson import Lesson, Step
from gsvis.lessons.worksheet import Worksheet, checked_name, student_key, with_seed
from gsvis.session.store import STORE
from gsvis.session.workspace import Workspace

UPLOADED = ".uploaded"
"""In links. No lesson in a folder has a name that starts with a dot."""


@dataclass(frozen=True)
class Slide:
    """Each step has two slides: its question and its answer."""

    lesson: str
    index: int = 0
    revealed: bool = False
    in_worksheet: bool = False


@dataclass(frozen=True)
class _Saved:
    """What a reload restores."""

    slide: Slide
    changes: Answer
    answers: dict[tuple[str, int], Answer]
    student: str
    worksheets: dict[str, Worksheet]
    files: Mapping[str, bytes]


@dataclass
class Progress:
    lessons: Mapping[str, Lesson] = field(default_factory=dict)
    slide: Slide = Slide("")
    """Names no lesson until the first `sync`."""
    answers: dict[tuple[str, int], Answer] = field(default_factory=dict)
    """Outside worksheets, by the lesson's fingerprint and title, and the step's index."""
    student: str = ""
    submitted_name: str | None = None
    """Until its worksheet has been started, which a rerun can interrupt."""
    worksheets: dict[str, Worksheet] = field(default_factory=dict)
    """By `worksheet_key`."""
    session: SessionState = field(default_factory=SessionState)
    """The lesson's own, so that the explorer's stays as the visitor left it."""
    original: Workspace | None = None
    """The slide's own run, before the visitor changed anything."""
    resets: int = 0
    """Counts the slides shown or reset, each of which restarts the animation."""
    note: str = ""
    files: Mapping[str, bytes] = field(default_factory=dict)
    uploaded: Lesson | None = None
    """Read from `files`. Only this visitor has it."""
    uploads: int = 0
    """Counts the times that files were chosen."""
    first_link: Mapping[str, str] | None = None
    """The link by which the visitor came, until the browser has reported any earlier progress."""
    token: str = ""

    # The slide

    @property
    def lesson(self) -> Lesson:
        lesson = self.lessons[self.slide.lesson]
        return with_seed(lesson, self.worksheet.seed) if self.worksheet else lesson

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.slide.index]

    @property
    def slides(self) -> list[Slide]:
        """A worksheet has its questions or, once it is handed in, their answers."""
        if self.slide.in_worksheet and self.slide.lesson in self.lessons:
            revealed = bool(self.worksheet and self.worksheet.handed_in)
            indices = range(len(self.lesson.steps))
            return [Slide(self.slide.lesson, index, revealed, True) for index in indices]
        return [
            Slide(name, index, revealed)
            for name, lesson in self.lessons.items()
            for index in range(len(lesson.steps))
            for revealed in (False, True)
        ]

    def neighbor(self, by: int) -> Slide | None:
        slides = self.slides
        position = slides.index(self.slide) + by
        return slides[position] if 0 <= position < len(slides) else None

    def advance(self, by: int) -> None:
        if slide := self.neighbor(by):
            self.show(slide)

    def show(self, slide: Slide) -> None:
        self.slide, self.note = slide, ""
        if slide.in_worksheet:
            self.slide = self.slides[slide.index]
        elif not (slide.revealed or self.step.goal):
            self.answers.pop(self._answer_key(slide), None)
        # A goal's answer shows the lesson's own solution, if it has one.
        shows_attempt = self.step.goal and (not self.slide.revealed or self.step.before is None)
        self._start_run(self.answer if shows_attempt else None)

    def reset(self) -> None:
        self._start_run()
        self._record_attempt()

    def _start_run(self, changes: Answer = None) -> None:
        self.original = self.step.workspace(self.slide.revealed)
        self.session = SessionState(self.original)
        self.resets += 1
        if changes:
            step, revealed = self.step, self.slide.revealed
            self.session.change(lambda own: own.with_spec(spec_with(step, changes, revealed)))

    # Answers

    @property
    def answer(self) -> Answer:
        if self.worksheet:
            return self.worksheet.answers[self.slide.index]
        return self.answers.get(self._answer_key(self.slide))

    @property
    def has_controls(self) -> bool:
        return self.step.has_controls(self.slide.revealed, self.slide.in_worksheet)

    def give(self, question: Slide, answer: Answer) -> None:
        """`question` need not be the slide that is open, since a widget's event can come late."""
        if question.in_worksheet:
            if self.worksheet and question.lesson == self.slide.lesson:
                self.keep(self.worksheet.with_answer(question.index, answer))
        else:
            self.answers[self._answer_key(question)] = answer

    def predict(self, question: Slide, answer: Answer) -> None:
        self.give(question, answer)
        if not question.in_worksheet:
            self.show(replace(question, revealed=True))

    def give_number(self, question: Slide, text: str) -> None:
        try:
            number, self.note = typed_number(text), ""
        except InputError as error:
            self.note = str(error)
        else:
            self.predict(question, number)

    def handle(self, event: Event) -> None:
        if event["type"] == "page":
            self.advance(event["by"])
        elif self._allows(event):
            self.session.handle(event)
            self._record_attempt()

    def _allows(self, event: Event) -> bool:
        if event["type"] in ("undo", "redo") or event.get("name") == "layers":
            return True
        changed = event["name"] if event["type"] == "set" else "clicks"
        return self.has_controls and changed in self.step.controls

    def _record_attempt(self) -> None:
        if self.step.goal and not self.slide.revealed:
            self.give(self.slide, self._changes() or None)

    def _changes(self) -> Answer:
        return changes_of(self.step, self.session.history.current.spec, self.slide.revealed)

    def _answer_key(self, slide: Slide) -> tuple[str, int]:
        lesson = self.lessons[slide.lesson]
        return f"{lesson.fingerprint}:{lesson.title}", slide.index

    # Worksheets

    @property
    def worksheet_key(self) -> str:
        return f"{self._answer_key(self.slide)[0]}:{student_key(self.student)}"

    @property
    def worksheet(self) -> Worksheet | None:
        """None outside a worksheet, and until the student has given their name."""
        return self.worksheets.get(self.worksheet_key) if self.slide.in_worksheet else None

    def start_worksheet(self, student: str) -> None:
        self.student = checked_name(student)
        self.open_worksheet(self.worksheet or Worksheet.start(self.lesson, student))
        self.submitted_name = None

    def open_worksheet(self, worksheet: Worksheet) -> None:
        self.keep(worksheet)
        self.show(self.slide)

    def keep(self, worksheet: Worksheet) -> None:
        self.worksheets[self.worksheet_key] = worksheet

    def change_student(self) -> None:
        self.student, self.submitted_name = "", None
        self.show(replace(self.slide, index=0))

    # Files, links and reloads

    def sync(self, lessons: Mapping[str, Lesson], link: Mapping[str, str]) -> None:
        """Take up edited lesson files and, the first time, the link by which the visitor came."""
        self.lessons = {**lessons, **({UPLOADED: self.uploaded} if self.uploaded else {})}
        if not self.slide.lesson:
            self.first_link = link
            self._open(link)
        elif self.slide not in self.slides:
            self._open(self.query | {"step": "1"})
        elif _run_of(self.original) != _run_of(self.step.workspace(self.slide.revealed)):
            self.reset()

    def restart(self, lessons: Mapping[str, Lesson]) -> None:
        self.lessons = lessons
        self._open({})

    def open_files(self, files: Mapping[str, bytes]) -> None:
        """Files that cannot be used leave the visitor where they are."""
        self.uploads += 1
        try:
            self._read(files)
        except InputError as error:
            self.note = str(error)
        else:
            self.show(Slide(UPLOADED))

    def _read(self, files: Mapping[str, bytes]) -> None:
        self.uploaded, self.files = read_uploaded(files), files
        self.lessons = {**self.lessons, UPLOADED: self.uploaded}

    @property
    def query(self) -> dict[str, str]:
        mode = {"worksheet": "true"} if self.slide.in_worksheet else {}
        return {"lesson": self.slide.lesson, **mode, "step": str(self.slide.index + 1)}

    def save(self) -> str:
        """Returns the token by which `visit` restores this progress after a reload."""
        answers, worksheets = dict(self.answers), dict(self.worksheets)
        saved = _Saved(self.slide, self._changes(), answers, self.student, worksheets, self.files)
        self.token = STORE.save(saved, list(self.files.values()), self.token)
        return self.token

    def visit(self, link: Mapping[str, str] | None, token: str) -> None:
        """Go to a history entry of the browser. The step that is open stays as it was left."""
        first_link, self.first_link = self.first_link, None
        if first_link is not None and token != self.token and (saved := STORE.load(token, _Saved)):
            self._restore(saved)
            has_begun = self.resets > 1 or self.session.history.can_undo
            if link is not None or not has_begun:
                self._return_to(saved, first_link if link is None else link)
        elif link is not None and link != self.query:
            self._open(link)

    def _restore(self, saved: _Saved) -> None:
        """On a slow connection the visitor may have begun already, and keeps that work."""
        self.answers = saved.answers | self.answers
        self.worksheets = saved.worksheets | self.worksheets
        self.student = self.student or saved.student
        if saved.files:
            self._read(saved.files)

    def _return_to(self, saved: _Saved, link: Mapping[str, str]) -> None:
        self.slide = saved.slide
        is_same_step = "lesson" not in link or {"step": "1", **link} == self.query
        if is_same_step and self.slide in self.slides:
            self.show(saved.slide)
            with suppress(InputError):  # the lesson may have been edited since
                self._start_run(saved.changes)
        else:
            self._open(link)

    def _open(self, query: Mapping[str, str]) -> None:
        first = next(iter(self.lessons))
        name, number = query.get("lesson", first).lower(), query.get("step", "1")
        if name not in self.lessons:
            self.show(Slide(first))
            self.note = f"There is no lesson {name!r:.40}, so this is the first."
            if name == UPLOADED:
                self.note = "This link is to a lesson that was opened from a file. Open it again."
            return
        numbers = [str(index + 1) for index in range(len(self.lessons[name].steps))]
        in_worksheet = query.get("worksheet", "false").lower() not in ("false", "0")
        index = numbers.index(number) if number in numbers else 0
        slide = Slide(name, index, in_worksheet=in_worksheet)
        # To ask a question again would erase its answer.
        can_reveal = not (in_worksheet or self.lessons[name].steps[index].goal)
        self.show(replace(slide, revealed=can_reveal and self._answer_key(slide) in self.answers))
        if number not in numbers:
            self.note = f"This lesson has no question {number!r:.20}, so this is its first."


def _run_of(workspace: Workspace | None) -> object:
    """Equal for workspaces with the same settings and points."""
    return workspace and (workspace.spec, workspace.upload, workspace.drawn and workspace.drawn.key)
