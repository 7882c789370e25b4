class_name WalkTo
extends GraftAction

@export var place: Vector2
@export var seconds := 3.0

var _tween: Tween


func _tick(_delta: float) -> Status:
	_tween = actor.create_tween()
	_tween.tween_property(actor, "position", place, seconds)
	await _tween.finished
	return SUCCESS


func _halt() -> void:
	if _tween:
		_tween.kill()
