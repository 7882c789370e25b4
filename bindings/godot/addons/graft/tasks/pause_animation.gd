extends GraftAction

const Target := preload("target.gd")
const DESCRIPTION := "Pauses an AnimationPlayer."

@export_storage var node: Variant = "."


func _tick(_delta: float) -> Status:
	var player := Target.find_player(self, node, &"")
	if player:
		player.pause()
	return SUCCESS
