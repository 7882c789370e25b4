class_name Chase
extends GraftAction

@export_storage var target: Node2D
@export var speed := 200.0


func _tick(delta: float) -> Status:
	if target == null:
		return FAILURE
	var body := actor as Node2D
	body.position = body.position.move_toward(target.position, speed * delta)
	return SUCCESS if body.position == target.position else RUNNING
