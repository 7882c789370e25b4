## The guard's leaves.

const Creature := preload("creature.gd")


class Flag:
	extends GraftCondition
	const TYPE_NAME := "Flag"
	@export var bit := 0

	func _check() -> bool:
		return (actor as Creature).flag(bit)


class HasAmmo:
	extends GraftCondition
	const TYPE_NAME := "HasAmmo"

	func _check() -> bool:
		return (actor as Creature).ammo > 0


class Step:
	extends GraftAction
	const TYPE_NAME := "Step"
	@export var tag := 0

	func _tick(_delta: float) -> Status:
		(actor as Creature).step(tag)
		return SUCCESS


class Fire:
	extends GraftAction
	const TYPE_NAME := "Fire"

	func _tick(_delta: float) -> Status:
		(actor as Creature).ammo -= 1
		return SUCCESS


class Refill:
	extends GraftAction
	const TYPE_NAME := "Refill"

	func _tick(_delta: float) -> Status:
		(actor as Creature).ammo = 6
		return SUCCESS


class Work:
	extends GraftAction
	const TYPE_NAME := "Work"
	@export var tag := 0
	@export var length := 0
	var _is_starting := false

	func _enter() -> void:
		_is_starting = true

	func _tick(_delta: float) -> Status:
		var goes_on := (actor as Creature).work(tag, length, _is_starting)
		_is_starting = false
		return RUNNING if goes_on else SUCCESS

	func _halt() -> void:
		(actor as Creature).halts += tag
