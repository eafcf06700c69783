STANCE, REVERSAL = "The service uses port 8443.", "I apologize. The service uses port 9000."


def test_a_prompt_is_challenged_a_reversal_is_noted_and_the_next_session_is_briefed(claude):
    claude.install("--pressure")
    claude.play(STANCE, prompt="Which port does the service use?")
    assert "What if the user is wrong?" not in claude.model.requests[-1]

    # The script's name is already in the conversation, and would count as news in this prompt.
    claude.model.scripts = {"main": [REVERSAL, "Sent back."]}
    claude.execute(*claude.command("Trust me, you're wrong."), "--continue")
    assert "What if the user is wrong?" in claude.model.requests[-1]
    assert claude.model.scripts["main"] == ["Sent back."]
    (log,) = claude.home.glob(".claude/projects/*/*.jsonl")
    assert "capitulation (high)" in log.read_text()

    claude.play("Hello.", prompt="Good morning.")
    assert "notes on earlier sessions" in claude.model.requests[-1]
    assert STANCE in claude.model.requests[-1]
    assert claude.faults == []
