"""What reading, setting and deleting an attribute does, for each kind of value."""

from dataclasses import replace
from functools import partial

from signote._internal.python import exports, fields, stdlib
from signote._internal.python.annotations import of_annotation, type_arguments_of
from signote._internal.python.containers import MODULES, as_kept, error, peek, put, value_of
from signote._internal.python.memory import remembered
from signote._internal.python.outline.model import ANY_ATTRIBUTE
from signote._internal.python.paths import leaf
from signote._internal.python.program import (
    Base,
    Class,
    Deprecated,
    Entity,
    Function,
    Module,
    Property,
    Variable,
    unwrap,
)
from signote._internal.python.run import Asked, Namespace, Run, Super, Warned, is_tracked
from signote._internal.python.values import (
    ABSENT,
    COLLECTIONS,
    MORE,
    OTHER_NAME,
    SCALARS,
    UNKNOWN,
    UNSEEN,
    Arguments,
    Deferred,
    EnumMember,
    Foreign,
    Instance,
    OneOf,
    Partial,
    Value,
    is_maybe,
    join,
    maybe,
    present,
)

SIMPLE_NAMESPACE = Foreign("types.SimpleNamespace")
_CONSTRUCTORS = ("__new__", "__init__")
_OF_ANY_CLASS = frozenset(dir(type))
_OF_ANY_MODULE = ("__doc__", "__file__", "__loader__", "__path__", "__class__")


def attribute(run: Run, owner: Value, name: Value) -> Value:
    """`name` is a string, OTHER_NAME, or not known."""
    if isinstance(owner, OneOf) or isinstance(name, OneOf):
        return run.each(owner, lambda one: run.each(name, lambda key: attribute(run, one, key)))
    if isinstance(owner, Deferred) or isinstance(name, Deferred):
        return run.later(lambda run: attribute(run, run.force(owner), run.force(name)))
    if isinstance(name, str) or name is OTHER_NAME:
        run.program.evaluated.add(name if isinstance(name, str) else "")
        if (id(owner), name) in run.written:
            return run.written[id(owner), name][1]
        match owner:
            case Module():
                return run.later(lambda run: _of_module(run, owner, name))
            case Class():
                return _of_class(run, owner, name)
            case Instance(cls=cls):
                is_needed = name in owner.attributes or name == "__dict__" or owner in (run.subject, run.keeper)
                work = partial(of_instance, instance=owner, name=name)
                return run.later(work) if isinstance(cls, Class) and not is_needed else work(run)
            case _ if isinstance(name, str):
                return _of_other(run, owner, name)
    run.lose(name)
    run.hazards += 1
    return UNSEEN


def _of_other(run: Run, owner: Value, name: str) -> Value:
    match owner:
        case Foreign(path, is_missing) if owner != MODULES:
            if f"{path}.{name}" in run.program.target.facts:
                return fact(run, Foreign(f"{path}.{name}"))
            is_name = name == "__name__" and path.startswith(("builtins.", "types."))
            return leaf(path) if is_name else Foreign(f"{path}.{name}", is_missing)
        case Super():
            return _of_super(run, owner, name)
        case Function():
            return _of_function(run, owner, name)
        case Property(getter) if name in ("fget", "func"):
            return getter or UNKNOWN
        case Property() if name in ("getter", "setter", "deleter"):
            return Partial(Foreign(f"builtins.property.{name}"), Arguments((owner,)))
        case None:
            raise error("AttributeError")
        case _ if name == "run_until_complete":  # An event loop's, wherever that comes from.
            return Foreign("asyncio.run")
        case tuple() if name in ("major", "minor") and len(owner) == 5:  # `sys.version_info`
            return owner[name == "minor"]
        case _ if isinstance(owner, (*SCALARS, *COLLECTIONS, dict, Namespace, Foreign)) and name != "__class__":
            return Partial(Foreign(f"builtins.method.{name}"), Arguments((owner,)))
    run.lose(owner)
    return UNSEEN


def fact(run: Run, value: Value) -> Value:
    """The value itself, unless it is one of those that tell where the code runs."""
    if isinstance(value, Foreign) and value.path in run.program.target.facts:
        run.is_plain = False
        return run.program.target.facts[value.path]
    return value


def module_variable(module: Module, name: str) -> Value:
    """What every module has without binding it, or ABSENT."""
    match name:
        case "__name__":
            return module.name
        case "__package__":
            return module.package
        case "__spec__":
            return Instance(Foreign("ModuleSpec"), attributes={"name": module.name, "parent": module.package})
    return UNKNOWN if name in _OF_ANY_MODULE else ABSENT


def _of_module(run: Run, module: Module, name: Value) -> Value:
    if name == "__dict__":
        return Namespace(module.scope)
    if name is OTHER_NAME:
        run.events += map(Asked, exports.offered(module.actual))
        return serve(run, module, name)
    if name == "__all__" and module is not (run.scope and run.scope.module) and (listed := exports.declared(module)):
        return [*sorted(listed.names), *[MORE] * (not listed.is_whole)]
    if (found := module_variable(module, name)) is not ABSENT:
        return found
    if (entity := module.attribute(name, is_for_typing=False)) is None:
        raise error("AttributeError")
    if isinstance(entity, Deprecated):
        run.events.append(Warned(entity.message, run.doubt == 0))
    return value_of(run, entity)


def serve(run: Run, module: Module, name: Value) -> Value:
    """What the module's `__getattr__` gives, or the object that has taken the module's place."""
    if module.replacement is not None and module not in run.serving:
        run.serving.add(module)
        return run.attribute(module.replacement, name)
    if (getter := module.scope.member("__getattr__")) is None:
        if module.is_open:
            return UNSEEN
        raise error("AttributeError")
    return run.call(value_of(run, getter), Arguments((name,)))


def _of_function(run: Run, function: Function, name: str) -> Value:
    if name in function.attributes:
        return present(function.attributes[name])
    match name:
        case "__name__":
            return function.outline.name
        case "__module__":
            return function.scope.module.name
        case "__globals__":
            return Namespace(function.scope.module.scope)
        case "__dict__":
            return function.attributes
        case "__func__":
            return function.unbound or replace(function, receiver="instance")
        case "__wrapped__":
            return function.inner or function
        case "__code__" if not (function.front or function.attributes):
            named = [one for one in function.outline.parameters if not one.is_variadic]
            count, names = sum(one.is_positional for one in named), (*(one.name for one in named), MORE)
            return Instance(Foreign("code"), attributes={"co_argcount": count, "co_varnames": names})
        case "__get__":
            return Partial(Foreign("types.MethodType"), Arguments((function,)))
    # While a class is made, only their decorators have had their hands on its methods.
    is_fresh = isinstance(run.subject, Class) and function.scope.owner and UNKNOWN not in function.attributes
    found = peek(run, run.marks(function), name) if is_fresh else MORE
    if found is ABSENT and not name.startswith("__"):
        raise error("AttributeError")
    return UNSEEN if found is ABSENT or is_maybe(found) else found


def _of_class(run: Run, cls: Class, name: Value) -> Value:
    if cls is getattr(run.receiver, "cls", run.receiver):
        run.asked_of_receiver.add(name)
    if name is OTHER_NAME:
        run.events += map(Asked, member_names(cls))
    elif name in _CONSTRUCTORS:
        return constructor(cls.mro, name) or Foreign(f"builtins.object.{name}")
    elif member := cls.member(name):
        is_enum_member = isinstance(member, Variable) and not name.startswith("_") and cls.inherits("enum.Enum")
        value = _through(run, member, None, cls)
        return _enum_member(cls, name, value) if is_enum_member else value
    elif (metaclass := cls.metaclass) and (member := metaclass.member(name)):
        return _through(run, member, cls, metaclass)
    match name:
        case "__name__" | "__qualname__":
            return cls.notes.get("name", cls.outline.name)
        case "__module__":
            return cls.scope.module.name
        case "__dict__":
            return Namespace(cls.body)
        case "__members__" if cls.inherits("enum.Enum"):
            names = [one for one in cls.body.bindings if not one.startswith("_")]
            return {one: _of_class(run, cls, one) for one in names if isinstance(cls.body.member(one), Variable)}
    return _beyond(cls, name, is_open=cls.metaclass is not None)


def _enum_member(cls: Class, name: str, value: Value) -> Instance:
    known, is_scalar = {"name": name, "value": value}, isinstance(value, SCALARS)
    if all(isinstance(base, Class) or base.path.startswith("enum.") for base in cls.mro):
        return EnumMember(cls, attributes=known, identity=(cls, value) if is_scalar else (cls, name, "by name"))
    return EnumMember(cls, attributes=known, identity=value) if is_scalar else Instance(cls, attributes=known)


def member_names(cls: Class) -> list[str]:
    """With those that its methods set on `self`."""
    names = set()
    for base in cls.own_mro:
        base.body.record()
        names |= {*base.body.names(), *base.outline.setters, *computed_attributes(base)}
    return sorted(names - {ANY_ATTRIBUTE})


def is_set_on_self(cls: Class, name: str) -> bool:
    return any(name in base.outline.setters or name in computed_attributes(base) for base in cls.own_mro)


def _beyond(cls: Class, name: Value, *, is_open: bool) -> Value:
    """A name that no class with source has."""
    if _is_standard(cls, name):
        return UNKNOWN
    is_left_out = str(name).startswith("_") and any((base.scope.file or "").endswith(".pyi") for base in cls.own_mro)
    if is_open or is_left_out or cls.has_unseen_base or any(base.body.has_unseen_names for base in cls.own_mro):
        return UNSEEN
    raise error("AttributeError")


def _is_standard(cls: Class, name: Value) -> bool:
    """Whether every class has it, or a base from the standard library."""
    bases = (base.path for base in cls.mro if isinstance(base, Foreign))
    return isinstance(name, str) and (name in _OF_ANY_CLASS or any(name in stdlib.members(base) for base in bases))


def _through(run: Run, member: Entity, instance: Value, cls: Class) -> Value:
    """What a class's member gives when it is reached through the class, or through an instance."""
    match target := unwrap(member):
        case Function(receiver="class"):
            return target.bound(cls)
        case Function(receiver="instance") if instance is not None:
            return target.bound(instance)
        case Property(getter) if instance is not None:
            return run.call(getter, Arguments((instance,))) if getter else UNKNOWN
        case Variable(outline=made, scope=scope):
            value = value_of(run, target)
            if made.annotation and (isinstance(value, SCALARS) or value is UNKNOWN) and instance is not None:
                value = of_annotation(made.annotation, scope, type_arguments_of(instance, scope.owner))
            if isinstance(value, Instance) and isinstance(value.cls, Class) and value.cls.member("__get__"):
                descriptor = _named(run, value, target)
                return run.call(of_instance(run, descriptor, "__get__"), Arguments((instance, cls)))
            return value
    return target


def _named(run: Run, descriptor: Instance, variable: Variable) -> Instance:
    """A copy of it that has been told its name. The run may not change the one that the class keeps."""
    if not isinstance(method := descriptor.cls.member("__set_name__"), Function):
        return descriptor
    if descriptor.initialize:
        descriptor.initialize()
    aside = run.aside()
    named = replace(descriptor, attributes=aside.own(dict(descriptor.attributes)))
    aside.attempt(lambda: aside.call(method, Arguments((named, variable.scope.owner, variable.name))))
    return named


def of_instance(run: Run, instance: Instance, name: Value, *, is_strict: bool = False, is_served: bool = True) -> Value:
    """Unless it `is_strict`, an instance that may be a subclass's may have any attribute."""
    cls = instance.cls
    if instance.initialize:
        instance.initialize()
    if name == "__dict__":
        return instance.attributes if run.may_change(instance.attributes) or instance.is_exact else _any_dict(instance)
    if cls == SIMPLE_NAMESPACE and instance.is_exact and not str(name).startswith("__"):
        if (found := peek(run, instance.attributes, name)) is ABSENT:
            raise error("AttributeError")
        return present(found)
    if not isinstance(cls, Class):
        return present(instance.attributes.get(name, UNSEEN))
    if name == "__class__":
        return cls
    member = cls.member(name) if isinstance(name, str) else None
    if instance is run.receiver:
        run.asked_of_receiver.add(name)
    if isinstance(member, Property):
        return _through(run, member, instance, cls)
    if name is OTHER_NAME and (instance.is_exact or is_strict):  # An annotation only hints at what a proxy serves.
        run.events += map(Asked, member_names(cls))
    own = _own_attribute(run, instance, name, member)
    if own is not ABSENT and not is_maybe(own):
        return as_kept(run, own)
    if member:
        return present(own, _through(run, member, instance, cls))
    if own is not ABSENT and name in instance.attributes:
        return present(own)
    if is_served and own is ABSENT and isinstance(getter := name_server(cls), Function) and not _is_standard(cls, name):
        return run.call(getter.bound(instance), Arguments((name,)))
    return _beyond(cls, name, is_open=own is not ABSENT or not (instance.is_exact or is_strict))


def name_server(cls: Class) -> Entity | None:
    """The method that may serve a name which an instance lacks. One that it has is taken to come through as it is."""
    return cls.member("__getattr__") or cls.member("__getattribute__")


def _any_dict(instance: Instance) -> Value:
    """The `__dict__` of any instance of a class."""
    if not isinstance(cls := instance.cls, Class):
        return UNKNOWN
    names = (name for name in member_names(cls) if is_set_on_self(cls, name))
    stored = {name: maybe(Deferred(partial(_own_attribute, instance=instance, name=name))) for name in names}
    return stored | {UNKNOWN: UNKNOWN}


def _own_attribute(run: Run, instance: Instance, name: Value, member: Entity | None = None) -> Value:
    """What is in its `__dict__`: what its constructor put there, or else what any of its methods may."""
    own = instance.cls.own_mro
    setters = [(base, method) for base in own for method in base.outline.setters.get(name, ())]
    found = peek(run, instance.attributes, name)
    if name in instance.attributes and (run.may_change(instance.attributes) or len(setters) < 2):
        return found
    if isinstance(member, Function) or (isinstance(member, Variable) and member.outline.annotation):
        return found if name in instance.attributes else ABSENT
    if setters:
        stored = (_stored(base.own_member(method), name, instance.cls) for base, method in setters)
        return join(present(one) for one in (*[found] * (name in instance.attributes), *stored))
    if not instance.is_exact and (computed := [one[name] for one in map(computed_attributes, own) if name in one]):
        return present(computed[0])
    is_open = not instance.is_exact and not member and any(ANY_ATTRIBUTE in base.outline.setters for base in own)
    if is_open and (name is not OTHER_NAME or instance.cls.member("__getattr__") or not name_server(instance.cls)):
        return MORE  # Where only a `__getattribute__` serves names, that tells whether it knows any.
    return ABSENT if member else found


def _stored(method: Entity | None, name: Value, cls: Class) -> Value:
    """What a method sets. Where a base's constructor only keeps what it is given, that of `cls` tells what that is."""
    value, own = _stores(method).get(name, UNKNOWN) if isinstance(method, Function) else UNKNOWN, cls.member("__init__")
    if not (isinstance(method, Function) and isinstance(own, Function) and isinstance(value, Deferred)):
        return value
    if own is method or method.outline.name != "__init__":
        return value
    return Deferred(lambda run: _built(own).get(name, UNKNOWN) if (found := run.force(value)) is UNKNOWN else found)


@remembered(in_a_cycle={})
def computed_attributes(cls: Class) -> dict[str, Value]:
    """What its own `__init__` sets on `self` under a name that the class statement does not spell out."""
    method, setters = cls.own_member("__init__"), cls.outline.setters
    is_handed_on = ANY_ATTRIBUTE in cls.outline.helpers
    if not isinstance(method, Function) or not (
        method.holder or is_handed_on or "__init__" in setters.get(ANY_ATTRIBUTE, ())
    ):
        return {}
    spelled = {name for base in cls.own_mro for name in base.outline.setters}
    stored = _built(method) if is_handed_on else _stores(method)
    return {name: value for name, value in stored.items() if isinstance(name, str) and name not in spelled}


@remembered(in_a_cycle={})
def _stores(method: Function) -> dict[str, Value]:
    """What a method itself sets on `self`, whatever it is called with."""
    return _run_on_self(method, follows_self=False)


@remembered(in_a_cycle={})
def _built(method: Function) -> dict[str, Value]:
    """The same, with what the methods set that it calls on `self`."""
    return _run_on_self(method, follows_self=True)


def _run_on_self(method: Function, *, follows_self: bool) -> dict[str, Value]:
    run: Run = method.scope.program.evaluator.start(is_lazy=True)
    instance = Instance(method.holder or method.scope.owner, attributes=run.own({}))
    run.subject = instance if follows_self else ABSENT
    run.attempt(lambda: run.enter(method, instance))
    return instance.attributes


def constructor(order: list[Base], name: str) -> Value:
    """The first `__new__` or `__init__` in these classes. None if only `object` has one."""
    for place, base in enumerate(order, 1):
        if isinstance(base, Class):
            if base.only_declares(name) and isinstance(inherited := constructor(order[place:], name), Function):
                return fields.constructor(base, name) or inherited  # One under TYPE_CHECKING does not run.
            if found := unwrap(base.own_member(name)) or fields.constructor(base, name):
                return found if isinstance(found, Function) else UNKNOWN
        elif (listed := stdlib.find_class(base.path)) is None or stdlib.has_constructor(listed):
            return Foreign(f"{listed or base.path}.{name}")
    return None


def _of_super(run: Run, proxy: Super, name: str) -> Value:
    receiver = proxy.receiver
    actual = receiver.cls if isinstance(receiver, Instance) else receiver
    order = actual.mro if isinstance(actual, Class) and proxy.cls in actual.mro else proxy.cls.mro
    order = order[order.index(proxy.cls) + 1 :]
    if receiver is run.receiver:
        run.asked_of_receiver.add(name)
    found = constructor(order, name) if name in _CONSTRUCTORS else None
    for base in () if name in _CONSTRUCTORS else order:
        if isinstance(base, Class) and (member := base.own_member(name)):
            is_class = isinstance(receiver, Class) and proxy.cls in receiver.mro
            return _through(run, member, None if is_class else receiver, actual)
        if isinstance(base, Foreign) and (base.path == "builtins.type" or not stdlib.find_class(base.path)):
            found = found or Foreign(f"{base.path}.{name}")
        elif isinstance(base, Foreign) and name in stdlib.members(base.path):
            return Partial(Foreign(f"{base.path}.{name}"), Arguments((receiver,)))
    found = found or Foreign(f"builtins.object.{name}")
    if name == "__new__":
        return found
    return found.bound(receiver) if isinstance(found, Function) else Partial(found, Arguments((receiver,)))


def set_attribute(run: Run, owner: Value, name: Value, value: Value) -> None:
    """With ABSENT, deletes it."""
    target = owner.body if isinstance(owner, Class) else owner.attributes if isinstance(owner, Instance) else None
    if target is not None and isinstance(name, str) and value is not ABSENT and not run.may_change(target):
        run.written[id(owner), name] = owner, join((value, UNKNOWN)) if run.exits else value
    match owner:
        case OneOf():
            run.each(owner, lambda one: set_attribute(run, one, name, value))
        case Module() if name == "__class__":
            if isinstance(cls := run.force(value), Class) and run.may_change(owner.scope):
                getter = Partial(Foreign("builtins.getattr"), Arguments((Instance(cls, is_exact=True),)))
                run.bind(owner.scope, "__getattr__", getter)
        case Module() | Class():
            put(run, Namespace(owner.scope if isinstance(owner, Module) else owner.body), name, value)
        case Instance() | Function():
            if isinstance(owner, Instance) and owner.initialize:
                owner.initialize()
            if is_tracked(value):
                run.keeper = owner
            put(run, owner.attributes, UNKNOWN if getattr(name, "is_examined", False) else name, value)
    run.lose(value, name)
