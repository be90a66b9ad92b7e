"""The real binary on SimCord. Run it with `scripts/simcord`."""

import asyncio
import contextlib
import os
import tempfile
import unittest
from pathlib import Path

import discord
import simcord
from bridge import Bridge
from simcord.builders import ChannelHandle
from simcord.results import ResponseMessage

BUTTON, MENU = 2, 3
PRIMARY = 1


async def eventually(what, probe):
    for _ in range(1500):
        if found := probe():
            return found
        await asyncio.sleep(0.02)
    raise AssertionError(f"waited in vain for {what}")


def controls(message, kind):
    parts = [part for row in message.components for part in row["components"]]
    return [part for part in parts if part["type"] == kind and not part.get("disabled")]


def is_whole(message):
    """False while the bot has yet to fill in a first answer."""
    is_usable = controls(message, BUTTON) or controls(message, MENU)
    return not message.flags.loading and (is_usable or not message.components)


def on_simcord(test):
    """Sets up, runs and tears down a test in one task, as SimCord requires."""

    async def run(self):
        async with contextlib.AsyncExitStack() as stack:
            await self.start(stack)
            await test(self)

    return lambda self: asyncio.run(run(self))


class PlayOnSimCord(unittest.TestCase):
    async def start(self, stack):
        # SimCord needs a discord.py client. This one has no commands, and answers nothing.
        idle = discord.Client(intents=discord.Intents.default())
        self.env = await stack.enter_async_context(simcord.run(idle))
        self.guild = self.env.create_guild()
        self.hall = self.guild.create_text_channel("hall")
        admins = self.guild.create_role(
            "admins", permissions=discord.Permissions(manage_guild=True)
        )
        self.ann = self.guild.add_member(self.env.create_user("ann"), roles=[admins])
        self.bob = self.guild.add_member(self.env.create_user("bob"))

        self.bridge = Bridge(self.env.backend)
        await self.bridge.start()
        stack.push_async_callback(self.bridge.stop)
        folder = self.enterContext(tempfile.TemporaryDirectory())
        self.log = Path(folder, "log")
        self.bot = await asyncio.create_subprocess_exec(
            os.environ["SAISHO_BINARY"],
            cwd=folder,
            env={"DISCORD_API_URL": self.bridge.url, "DISCORD_TOKEN": "for-tests"},
            stdin=asyncio.subprocess.DEVNULL,
            stderr=self.enterContext(self.log.open("w")),
        )
        stack.push_async_callback(self.stop_bot)
        await eventually("the commands", lambda: self.env.backend.commands)

    async def stop_bot(self):
        self.bot.terminate()
        self.assertEqual(await self.bot.wait(), 0)
        self.assertEqual(self.bridge.refusals, [])
        self.assertNotRegex(self.log.read_text(), "WARN|ERROR|panicked")

    async def answer(self, action):
        """Waits for the whole answer to a player's action."""
        result = await action
        await eventually(
            "an answer", lambda: result.response and is_whole(result.response)
        )
        return result.response

    async def board_in(self, channel, text):
        def find():
            stored = self.env.backend.messages.get(channel.id, {}).values()
            messages = [ResponseMessage(self.env, message) for message in stored]
            boards = [m for m in messages if m.attachments and is_whole(m)]
            return next((m for m in boards if text in m.content), None)

        return await eventually(f"a board with {text!r}", find)

    async def choose(self, player, message, label):
        for menu in controls(message, MENU):
            for option in menu["options"]:
                if option["label"].startswith(label):
                    return await player.select(
                        message, [option["value"]], custom_id=menu["custom_id"]
                    )
        raise AssertionError(f"no {label!r} in {message.components}")

    async def challenge(self, **options):
        card = await self.answer(
            self.ann.slash(
                self.hall, "challenge", opponent=self.bob, side="black", **options
            )
        )
        return await self.answer(self.bob.click(card, label="Accept"))

    @on_simcord
    async def test_a_whole_race_by_buttons(self):
        card = await self.answer(self.ann.slash(self.hall, "play"))
        join = controls(card, BUTTON)[0]["custom_id"]
        board = await self.answer(self.bob.click(card, custom_id=join))
        presses = 0
        while "Rematch" not in [part["label"] for part in controls(board, BUTTON)]:
            safe = next(b for b in controls(board, BUTTON) if b["style"] == PRIMARY)
            # Whoever is not to move is refused in private.
            answer = await self.answer(self.ann.click(board, label=safe["label"]))
            if answer.ephemeral:
                answer = await self.answer(self.bob.click(board, label=safe["label"]))
            board = answer
            self.assertFalse(board.ephemeral, board.content)
            self.assertEqual(len(board.attachments), 1)
            presses += 1
        self.assertGreater(presses, 1)
        self.assertRegex(board.content, "wins|[Dd]raw")

    @on_simcord
    async def test_a_move_from_a_menu(self):
        board = await self.challenge()
        board = await self.answer(self.choose(self.ann, board, "Drop 6e"))
        self.assertIn("as 6e", board.content)

    @on_simcord
    async def test_a_move_from_the_text_box(self):
        board = await self.challenge(game="shogi")
        box = await self.choose(self.ann, board, "Type a move")
        await eventually("the text box", lambda: box.modal)
        board = await self.answer(self.ann.submit_modal(box, {"text": "７六歩"}))
        self.assertIn("7f", board.content)
        self.assertFalse(board.ephemeral)

    @on_simcord
    async def test_a_game_in_its_own_thread(self):
        await self.answer(self.ann.slash(self.hall, "admin", threads="on"))
        await self.challenge()
        channels = self.env.backend.channels.values()
        found = await eventually(
            "a thread", lambda: [c for c in channels if c.parent_id == self.hall.id]
        )
        thread = ChannelHandle(self.env, self.guild, found[0])
        board = await self.board_in(thread, self.ann.mention)
        board = await self.answer(self.choose(self.ann, board, "Drop 6e"))
        self.assertEqual(board.channel_id, thread.id)
        self.assertIn("as 6e", board.content)
