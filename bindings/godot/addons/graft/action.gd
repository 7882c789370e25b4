@abstract
class_name GraftAction
extends GraftTask
## A leaf that does something, at once or over many ticks.


## Runs before the first tick of each run.
func _enter() -> void:
	pass


## It may [code]await[/code]. The action then runs until it returns, and a halt cancels it.
@abstract func _tick(delta: float) -> Status


## Runs when the tree stops it before it has finished.
func _halt() -> void:
	pass


## Runs last in each run, however that ends.
func _exit() -> void:
	pass
