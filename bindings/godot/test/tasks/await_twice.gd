extends GraftAction

const Case := preload("../case.gd")
const OUTPUTS := [&"found"]

@export var found: int

var runs := 0


func _setup() -> void:
	Case.current.doings.setups = Case.current.doings.get("setups", 0) + 1
	# The lambda keeps this object alive.
	actor.ready.connect(func(): runs += 100)


func _halt() -> void:
	actor.renamed.emit()


func _tick(_delta: float) -> Status:
	runs += 1
	var run := runs
	await _step("first", run)
	await _step("second", run)
	found = 7
	return SUCCESS


func _step(word: String, run: int) -> void:
	await actor.renamed
	Case.current.notes.append("%s%d" % [word, run])
