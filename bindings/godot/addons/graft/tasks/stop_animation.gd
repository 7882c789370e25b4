extends GraftAction

const Target := preload("target.gd")
const DESCRIPTION := "Stops an animation, or whichever is playing if none is named."

@export_storage var node: Variant = "."
@export var animation := &""
@export var keep_state := false


func _tick(_delta: float) -> Status:
	var player := Target.find_player(self, node, animation)
	if player and player.is_playing() and (animation.is_empty() or Target.is_playing(player, animation)):
		player.stop(keep_state)
	return SUCCESS
