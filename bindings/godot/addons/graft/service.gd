@abstract
class_name GraftService
extends GraftTask
## Runs at an interval while its node is ticked, usually to write a key.


## It may [code]await[/code], and is not run again until it has returned.
@abstract func _run(delta: float) -> void
