extends SceneTree


func _init():
	var data = load("res://out/monstersheet.gd").new()
	var slime = data.find("breeds", "붉은 슬라임")
	var rolls = {}
	for _i in range(300):
		rolls[data.roll("2d2-1") * 10 + data.roll("-1..0") + data.roll("100")] = true
	var seen = rolls.keys()
	seen.sort()
	data.reload()
	print("RESULT ", to_json([typeof(slime.hp) == TYPE_INT, slime.hp, slime.color.g8, slime.passives,
		slime.target_win.high, slime["class"], slime["Max HP"], data.find("breeds", "chest").hp,
		data.find("breeds", "nobody"), data.rows("드롭 표").size(), seen]))
	quit()
