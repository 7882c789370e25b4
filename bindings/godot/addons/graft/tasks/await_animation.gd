extends GraftAction

const Target := preload("target.gd")
const DESCRIPTION := "Runs while an animation plays, for at most max_time seconds."

@export_storage var node: Variant = "."
@export var animation := &""
@export var max_time := 1.0

var _deadline := 0.0


func _enter() -> void:
	_deadline = now() + max_time


func _tick(_delta: float) -> Status:
	var player := Target.find_player(self, node, animation)
	return RUNNING if player and Target.is_playing(player, animation) and now() < _deadline else SUCCESS
