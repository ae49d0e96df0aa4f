"""/learn and /puzzle, and the controls with which any exercise is played."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from discord import app_commands

from bot.cogs.base import Cog, handles
from bot.delivery.interactions.limits import count_public_message
from bot.delivery.interactions.reply import Reply
from bot.delivery.interactions.throttle import Throttle
from bot.delivery.router import Interaction, reply_to
from bot.delivery.sending.render_pool import render_private_page
from bot.messages import actions
from bot.messages.games.private_board import play_form
from bot.messages.learning.exercise_questions import (
    ask_to_give_up,
    ask_to_restart_lessons,
)
from bot.messages.learning.exercises import answer_of, exercise_page, shared_result
from bot.models.errors import Refusal
from bot.models.games.draft import Draft, DraftMove
from bot.models.games.draft_choices import with_express, with_move, with_steps
from bot.models.games.typed_play import read_typed
from bot.models.learning.exercise import DailyPuzzle, Exercise, LessonAt, RetryFrom
from bot.models.refusals.challenges import ChallengeRefusal
from bot.models.refusals.games import GameRefusal
from bot.models.refusals.learning import LearningRefusal
from bot.models.terms import LEVELS
from bot.models.translatable import N_
from bot.services.games.practice import start_practice
from bot.services.learning import exercises
from bot.services.locks import lock_on
from bot.storage.games import games
from bot.storage.learning import reviews
from bot.storage.learning.exercises import newest
from bot.text.games.refused_plays import play_fault
from bot.text.labels import percent
from bot.text.learning.lessons import LESSONS
from engine import Game, IllegalPlay
from engine.position import Step


class Exercises(Cog):
    """Lessons, puzzles and retries, each on a private page that replaces the one tapped."""

    _throttle = Throttle(120)

    @app_commands.command(description=N_("Learn to play in five minutes, by making the plays"))
    async def learn(self, interaction: Interaction) -> None:
        await self.go_on_learning(reply_to(interaction), actions.Learn())

    @app_commands.command(description=N_("Solve today's puzzle"))
    async def puzzle(self, interaction: Interaction) -> None:
        await self.open_daily_puzzle(reply_to(interaction), actions.OpenDailyPuzzle())

    @handles(actions.Learn)
    async def go_on_learning(self, reply: Reply, _action: actions.Learn) -> None:
        last = await newest(self.db, reply.user_id, LessonAt)
        await self._open_lesson(reply, _lesson_reached(last) % len(LESSONS), last)

    @handles(actions.OpenLesson)
    async def open_lesson(self, reply: Reply, action: actions.OpenLesson) -> None:
        last = await newest(self.db, reply.user_id, LessonAt)
        number, reached = action.number % len(LESSONS), _lesson_reached(last)
        is_from_old_page = 0 < number < reached < len(LESSONS)
        await self._open_lesson(reply, reached if is_from_old_page else number, last)

    async def _open_lesson(self, reply: Reply, number: int, last: Exercise | None) -> None:
        """Show a lesson afresh, unless the player is in the middle of it."""
        self._throttle.count_request(reply.user_id)
        lesson = Exercise(
            player_id=reply.user_id,
            subject=LessonAt(number),
            game=Game.from_text(LESSONS[number].game_id),
            answer=LESSONS[number].answer,
        )
        if last and not last.is_over and (last.subject, last.game) == (lesson.subject, lesson.game):
            await self._show(reply, last)
        else:
            await self._show(reply, await exercises.begin(self.services, lesson))

    @handles(actions.OpenDailyPuzzle)
    async def open_daily_puzzle(self, reply: Reply, _action: actions.OpenDailyPuzzle) -> None:
        self._throttle.count_request(reply.user_id)
        await self._show(reply, await exercises.open_daily_puzzle(self.services, reply.user_id))

    @handles(actions.OpenExtraPuzzle)
    async def open_extra_puzzle(self, reply: Reply, _action: actions.OpenExtraPuzzle) -> None:
        self._throttle.count_request(reply.user_id)
        await self._show(reply, await exercises.begin_extra_puzzle(self.services, reply.user_id))

    @handles(actions.Retry)
    async def retry(self, reply: Reply, action: actions.Retry) -> None:
        self._throttle.count_request(reply.user_id)
        stored = await self.require_finished(reply, action.stored_id)
        review, log = await reviews.get(self.db, stored.id), await games.log_of(self.db, stored.id)
        mistakes = {mistake.index: mistake for mistake in review.mistakes} if review else {}
        if action.index not in mistakes:
            raise Refusal(GameRefusal.OUT_OF_DATE)
        retry = Exercise(
            player_id=reply.user_id,
            subject=RetryFrom(stored.id),
            game=log[action.index].game,
            answer=str(mistakes[action.index].better),
        )
        await self._show(reply, await exercises.begin(self.services, retry))

    @handles(actions.ExerciseStep)
    async def take_step(self, reply: Reply, action: actions.ExerciseStep) -> None:
        steps = (Step(action.source, action.number),)
        await self._change_draft(reply, action, partial(with_steps, steps=steps))

    @handles(actions.ExerciseSteps)
    async def take_steps(self, reply: Reply, action: actions.ExerciseSteps) -> None:
        steps = DraftMove.from_text(action.move).steps
        await self._change_draft(reply, action, partial(with_steps, steps=steps))

    @handles(actions.ExercisePick)
    async def pick_move(self, reply: Reply, action: actions.ExercisePick) -> None:
        move = DraftMove.from_text(reply.picked)
        await self._change_draft(reply, action, lambda game, draft: with_move(game, draft, move))

    @handles(actions.ExerciseExpress)
    async def take_express(self, reply: Reply, action: actions.ExerciseExpress) -> None:
        await self._change_draft(reply, action, with_express)

    @handles(actions.ExerciseUndo)
    async def undo(self, reply: Reply, action: actions.ExerciseUndo) -> None:
        await self._change_draft(reply, action, lambda _game, draft: draft.undone())

    @handles(actions.ExerciseConfirm)
    async def confirm(self, reply: Reply, action: actions.ExerciseConfirm) -> None:
        exercise = await self._tapped(reply, action)
        # A second tap on Confirm must not use up a second try.
        if exercise.is_over or exercise.misses != action.misses or not exercise.draft:
            await self._show(reply, exercise)
        else:
            await self._answer(reply, exercise, exercise.draft)

    @handles(actions.TypeInExercise)
    async def type_play(self, reply: Reply, action: actions.TypeInExercise) -> None:
        exercise = await self._tapped(reply, action)
        if exercise.is_over:
            over = reply.translations.gettext("This one is over, so nothing was played.")
            await self._show(reply, exercise, fault=over)
            return
        try:
            typed = read_typed(exercise.game, exercise.draft, action.text)
        except IllegalPlay as error:
            # A game's refusal goes on to give a legal play, which here could be the answer.
            await self._show(reply, exercise, fault=play_fault(error, reply.translations))
            return
        if typed.is_final:
            await self._answer(reply, exercise, typed.draft)
        else:
            await self._change_draft(reply, action, lambda _game, _draft: typed.draft)

    @handles(actions.OpenExerciseForm)
    async def open_form(self, reply: Reply, action: actions.OpenExerciseForm) -> None:
        submit = actions.SubmitExerciseForm(action.exercise_id)
        await reply.ask(play_form(submit, reply.translations))

    @handles(actions.SubmitExerciseForm)
    async def submit_form(self, reply: Reply, action: actions.SubmitExerciseForm) -> None:
        await self.type_play(reply, actions.TypeInExercise(action.exercise_id, reply.typed))

    @handles(actions.ShowExercise)
    async def show_exercise(self, reply: Reply, action: actions.ShowExercise) -> None:
        await self._show(reply, await self._tapped(reply, action))

    @handles(actions.ShowExerciseText)
    async def show_as_text(self, reply: Reply, action: actions.ShowExerciseText) -> None:
        await self._show(reply, await self._tapped(reply, action), as_text=True)

    @handles(actions.ShowAnswer)
    async def show_answer(self, reply: Reply, action: actions.ShowAnswer) -> None:
        if isinstance((await self._tapped(reply, action)).subject, DailyPuzzle):
            await self.ask_to_give_up(reply, actions.AskToGiveUp(action.exercise_id))
        else:
            await self.give_up(reply, actions.GiveUp(action.exercise_id))

    @handles(actions.AskToGiveUp)
    async def ask_to_give_up(self, reply: Reply, action: actions.AskToGiveUp) -> None:
        exercise = await self._tapped(reply, action)
        if exercise.is_over:
            await self._show(reply, exercise)
        else:
            await reply.private_page(ask_to_give_up(exercise, reply.translations))

    @handles(actions.GiveUp)
    async def give_up(self, reply: Reply, action: actions.GiveUp) -> None:
        exercise = await self._tapped(reply, action)
        ended = exercise if exercise.is_over else exercise.given_up()
        if await exercises.save(self.services, exercise, ended):
            await self._show(reply, ended)

    @handles(actions.AskToRestartLessons)
    async def ask_to_restart(self, reply: Reply, action: actions.AskToRestartLessons) -> None:
        lesson = await self._tapped(reply, action)
        await reply.private_page(ask_to_restart_lessons(lesson, reply.translations))

    @handles(actions.SharePuzzle)
    async def share(self, reply: Reply, action: actions.SharePuzzle) -> None:
        exercise = await self._tapped(reply, action)
        shared = replace(exercise, is_shared=True)
        count_public_message(reply)
        if exercise.is_shared or not await exercises.save(self.services, exercise, shared):
            raise Refusal(LearningRefusal.ALREADY_SHARED)
        translations = await self.public_translations(reply)
        streak = await exercises.streak_of(self.services, reply.user_id)
        result = shared_result(exercise, reply.player, translations, streak=streak)
        if not await reply.public(result):
            await exercises.save(self.services, shared, exercise)
            if reply.was_made_private:
                raise Refusal(ChallengeRefusal.ANSWERS_ARE_PRIVATE)

    @handles(actions.PlayEasy)
    async def play_easy(self, reply: Reply, _action: actions.PlayEasy) -> None:
        await start_practice(self.services, await self.player_asking(reply), level="easy")

    @handles(actions.StartPractice)
    async def play_level(self, reply: Reply, action: actions.StartPractice) -> None:
        if action.level not in LEVELS:
            raise Refusal(GameRefusal.OUT_OF_DATE)
        await start_practice(self.services, await self.player_asking(reply), level=action.level)

    @handles(actions.PlayOn)
    async def play_on(self, reply: Reply, action: actions.PlayOn) -> None:
        exercise, player = await self._tapped(reply, action), await self.player_asking(reply)
        if reply.picked not in LEVELS:
            raise Refusal(GameRefusal.OUT_OF_DATE)
        await start_practice(self.services, player, level=reply.picked, position=exercise.game)

    async def _tapped(self, reply: Reply, action: actions.ExerciseAction) -> Exercise:
        self._throttle.count_request(reply.user_id)
        return await exercises.require(self.db, action.exercise_id, reply.user_id)

    async def _change_draft(
        self, reply: Reply, action: actions.ExerciseAction, change: Callable[[Game, Draft], Draft]
    ) -> None:
        self._throttle.count_request(reply.user_id)
        # Without the lock, a quick second tap's picture could be replaced by the first one's.
        async with lock_on(("exercise", action.exercise_id)):
            changing = exercises.change_draft(
                self.services, action.exercise_id, reply.user_id, change
            )
            await self._show(reply, await changing)

    async def _answer(self, reply: Reply, exercise: Exercise, draft: Draft) -> None:
        drafted = replace(exercise, draft=draft)
        fault = await self._find_fault(reply, drafted)
        answered = drafted.answered(is_right=not fault)
        if await exercises.save(self.services, exercise, answered, server_id=reply.server_id):
            await self._show(reply, answered, fault=fault)

    async def _find_fault(self, reply: Reply, exercise: Exercise) -> str:
        """What is wrong with the draft as an answer. It is empty if the draft is right."""
        _, game, turn = reply.translations.gettext, exercise.game, exercise.drafted_turn.finish()
        if isinstance(exercise.subject, LessonAt):
            fault = LESSONS[exercise.subject.index].find_fault(turn)
            return _(fault) if fault else ""
        if game.after(turn) == game.after(answer_of(exercise)):
            return ""
        if isinstance(exercise.subject, DailyPuzzle) and exercise.repeats_a_miss:
            return _("You have tried that play already, so it costs no try.")
        if not isinstance(exercise.subject, RetryFrom):
            return _("There is a clearly better play.")
        stored = await games.get(self.db, exercise.subject.stored_id)
        needs = stored.needs if stored else None
        cost = await self.services.computer.cost_of(reply.user_id, game, turn.play, needs=needs)
        fault = _("The computer rates the best play {cost} better.")
        return fault.format(cost=percent(cost)) if cost else ""

    async def _show(
        self, reply: Reply, exercise: Exercise, *, fault: str = "", as_text: bool = False
    ) -> None:
        await exercises.note_shown(self.services, exercise)
        player = await self.player_asking(reply)
        if as_text:
            player = replace(player, preferences=replace(player.preferences, text_board=True))
        shows_streak = exercise.is_over and isinstance(exercise.subject, DailyPuzzle)
        streak = await exercises.streak_of(self.services, player.id) if shows_streak else 0
        page = await render_private_page(
            exercise_page, exercise, player, reply.translations, fault=fault, streak=streak
        )
        await reply.private_page(page)


def _lesson_reached(last: Exercise | None) -> int:
    return last.subject.index + last.is_over if last and isinstance(last.subject, LessonAt) else 0
