## What the addon's own tasks share: their param "node", and their errors.

## The param is a path from the actor, or a key that holds a node. Without it, it is the actor.
static func find(task: GraftTask, node: Variant) -> Object:
	if node is String:
		return task.actor.get_node_or_null(str(node))
	return node if node is Object else null


static func find_player(task: GraftTask, node: Variant, animation: StringName) -> AnimationPlayer:
	var player := find(task, node) as AnimationPlayer
	if not player:
		task.fail("%s is no AnimationPlayer" % [node])
	elif not animation.is_empty() and not player.has_animation(animation):
		task.fail('%s has no animation "%s"' % [player.name, animation])
		return null
	return player


static func is_playing(player: AnimationPlayer, animation: StringName) -> bool:
	return player.is_playing() and StringName(player.assigned_animation) == animation


## It is null, and the task fails, if the node is not there or lacks that method or property.
static func find_with(task: GraftTask, node: Variant, member: StringName) -> Object:
	var object := find(task, node)
	if not object:
		task.fail("there is no node at %s" % [node])
	elif not member.is_empty() and member not in object:
		task.fail('%s has no "%s"' % [object, member])
		return null
	return object
