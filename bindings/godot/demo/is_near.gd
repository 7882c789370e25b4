class_name IsNear
extends GraftCondition

@export_storage var target: Node2D
@export_range(0, 2000) var distance := 150.0


func _check() -> bool:
	var body := actor as Node2D
	return target != null and body.position.distance_to(target.position) < distance
