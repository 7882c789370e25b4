@abstract
class_name GraftCondition
extends GraftTask
## A leaf that answers a question, and so can guard a branch. It should change nothing.
##
## Its variables are not saved, and a reload starts them afresh.


## It may [code]await[/code]. Until it returns, its last answer holds, which is false at first.
@abstract func _check() -> bool
