extends GraftAction

const Target := preload("target.gd")
const DESCRIPTION := "Plays an animation, and waits at most await_completion seconds for its end."

@export_storage var node: Variant = "."
@export var animation := &""
@export var await_completion := 0.0
@export var blend := -1.0
@export var speed := 1.0
@export var from_end := false

var _deadline := 0.0


func _enter() -> void:
	_deadline = now() + await_completion
	var player := Target.find_player(self, node, animation)
	if player:
		player.play(animation, blend, speed, from_end)


func _tick(_delta: float) -> Status:
	var player := Target.find_player(self, node, animation)
	return RUNNING if player and Target.is_playing(player, animation) and now() < _deadline else SUCCESS
