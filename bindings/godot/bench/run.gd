extends SceneTree
## Times 1,000 guards, beside the same by hand. It fails unless both end in the same state.

const Creature := preload("creature.gd")
const Leaves := preload("leaves.gd")
const AGENTS := 1000
const FRAMES := 40


func _initialize() -> void:
	await process_frame
	var world := GraftWorld.new()
	world.update_mode = GraftWorld.UpdateMode.MANUAL
	world.more_tasks = [Leaves.Flag, Leaves.HasAmmo, Leaves.Step, Leaves.Fire, Leaves.Refill, Leaves.Work]
	root.add_child(world)
	var by_hand := _crowd()
	var with_graft := _crowd()
	for creature in with_graft:
		var agent := GraftAgent.new()
		agent.world = world
		agent.tree = "res://bench/guard.tree.json"
		creature.add_child(agent)
	var tick_by_hand := func() -> void:
		for creature in by_hand:
			creature.tick_by_hand()
	var times: Array[Array] = [[], []]
	# The first five rounds only warm up.
	for turn in 15:
		times[0].append(_play(by_hand, tick_by_hand))
		times[1].append(_play(with_graft, world.tick.bind(1.0 / 60)))
	var hand := _median(times[0].slice(5))
	var graft := _median(times[1].slice(5))
	print("A frame of %d guards takes %.2f ms by hand, and %.2f ms with Graft: %.1f times." % [AGENTS, hand, graft, graft / hand])
	quit(0 if by_hand.map(_state_of) == with_graft.map(_state_of) else 1)


func _crowd() -> Array[Creature]:
	var crowd: Array[Creature] = []
	for index in AGENTS:
		crowd.append(Creature.new())
		crowd[index].rng = ((index + 1) * 2654435761) & Creature.MASK
		root.add_child(crowd[index])
	return crowd


## Gives the milliseconds of one frame.
func _play(crowd: Array[Creature], tick: Callable) -> float:
	var spent := 0
	for frame in FRAMES:
		for creature in crowd:
			creature.sense()
		spent -= Time.get_ticks_usec()
		tick.call()
		spent += Time.get_ticks_usec()
	return spent / 1000.0 / FRAMES


func _median(times: Array) -> float:
	times.sort()
	return times[times.size() >> 1]


func _state_of(creature: Creature) -> Array:
	return [creature.rng, creature.acc, creature.halts, creature.flags, creature.timer, creature.ammo]
