@abstract
class_name GraftDecorator
extends GraftComposite
## A node that steers one child.
