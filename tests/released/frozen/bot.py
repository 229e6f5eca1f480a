from combat_es import Fight, Log, Refused, Step, open_log
from projections import account, board
from projections.secrecy import for_players
from projections.text import render


def on_message(channel: str, author: str, text: str) -> str:
    with open_log("club.db", create=True, author=author) as log:
        try:
            return obey(log, channel, text)
        except Refused as refusal:
            return str(refusal)


def obey(log: Log, channel: str, text: str) -> str:
    word, _, rest = text.partition(" ")
    if word == "new":
        return f"Started {log.start(f'fight {channel} {rest}').name}."
    fight = log.fight(channel)
    match word:
        case "answer":
            return tell(fight, fight.answer(rest))
        case "undo":
            fight.undo()
            return show(fight)
        case "show":
            return show(fight)
        case _:
            return tell(fight, fight.record(text))


def tell(fight: Fight, step: Step | None) -> str:
    seen = for_players(fight.chronicle)
    if step is None or step.line.secret:
        return "Noted."
    then = seen.until(step.number)
    told = account.account(then.book, then.state, then.steps[-1])
    return "\n".join(map(render, account.lines(told)))


def show(fight: Fight) -> str:
    return "\n".join(map(render, board.lines(for_players(fight.chronicle))))
