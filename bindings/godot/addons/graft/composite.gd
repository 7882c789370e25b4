@abstract
class_name GraftComposite
extends GraftAction
## A node that steers any number of children. Graft halts whatever it leaves running.


func get_child_count() -> int:
	return type_convert(_native.child_count(self), TYPE_INT)


## Starts that child, or resumes it if it is running.
func tick_child(index := 0) -> Status:
	return type_convert(_native.tick_child(self, index), TYPE_INT)


func halt_child(index := 0) -> void:
	_native.halt_child(self, index)
