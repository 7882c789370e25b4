extends GraftAction

const Case := preload("../case.gd")

@export var what := ""

var ticks := 0
var kept: Variant


func _enter() -> void:
	Case.current.notes.append("+" + what)


func _tick(_delta: float) -> Status:
	ticks += 1
	return Case.current.doings[what].call(self)


func _halt() -> void:
	Case.current.notes.append("-" + what)
