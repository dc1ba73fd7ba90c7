# Model-written. A case is a core function, wrapped in some layers and then offered in one way.
# In a layer, INNER is the callable so far and OUTER the one that the layer makes. It takes the same calls.
layers:
  wraps: |
    def _deco_OUTER(function):
        @functools.wraps(function)
        def wrapper(*args, **kwargs):
            return function(*args, **kwargs)
        return wrapper
    OUTER = _deco_OUTER(INNER)
  decorator with options: |
    def _retry_OUTER(function=None, *, times=2):
        if function is None:
            return functools.partial(_retry_OUTER, times=times)
        def wrapper(*args, **kwargs):
            for attempt in range(times):
                try:
                    return function(*args, **kwargs)
                except OSError:
                    continue
        return functools.update_wrapper(wrapper, function)
    OUTER = _retry_OUTER(times=3)(INNER)
  decorator that is a class: |
    class _Counted_OUTER:
        def __init__(self, label):
            self.label = label
        def __call__(self, function):
            @functools.wraps(function)
            def wrapper(*args, **kwargs):
                with contextlib.nullcontext():
                    result = function(*args, **kwargs)
                return result
            return wrapper
    OUTER = _Counted_OUTER("calls")(INNER)
  supplied by position: |
    def _connected_OUTER(*supplied):
        def decorate(function):
            def wrapper(*args, **kwargs):
                return function(*supplied, *args, **kwargs)
            return wrapper
        return decorate
    @_connected_OUTER("host", 80)
    def OUTER(host, port, *args, **kwargs):
        return INNER(*args, **kwargs)
  supplied by keyword: |
    def _in_session_OUTER(function):
        @functools.wraps(function)
        def wrapper(*args, **kwargs):
            kwargs["session_OUTER"] = object()
            return function(*args, **kwargs)
        return wrapper
    @_in_session_OUTER
    def OUTER(*args, session_OUTER, **kwargs):
        return INNER(*args, **kwargs)
  keyword dropped: |
    def OUTER(*args, **kwargs):
        kwargs.pop("colour", None)
        return INNER(*args, **kwargs)
  keyword refused: |
    def OUTER(*args, **kwargs):
        if "timeout" in kwargs:
            raise TypeError("timeout is gone")
        return INNER(*args, **kwargs)
  keyword renamed: |
    def _renamed_OUTER(**names):
        def decorate(function):
            @functools.wraps(function)
            def wrapper(*args, **kwargs):
                for old, new in names.items():
                    if old in kwargs:
                        warnings.warn(f"{old} is deprecated", DeprecationWarning)
                        kwargs[new] = kwargs.pop(old)
                return function(*args, **kwargs)
            return wrapper
        return decorate
    OUTER = _renamed_OUTER(tries="retries")(INNER)
  keyword added: |
    def OUTER(*args, verbose=False, **kwargs):
        return INNER(*args, **kwargs)
  first taken by name: |
    def OUTER(data, *rest, **options):
        return INNER(data, *rest, **options)
  only keywords handed on: |
    def OUTER(data, **options):
        return INNER(data, **options)
  first taken from the tuple: |
    def OUTER(*args, **kwargs):
        first, *others = args
        return INNER(first, *others, **kwargs)
  copied: |
    def OUTER(*args, **kwargs):
        options = dict(kwargs)
        return INNER(*list(args), **{**options})
  handed to a helper: |
    def _call_OUTER(function, args, kwargs):
        return function(*args, **kwargs)
    def OUTER(*args, **kwargs):
        return _call_OUTER(INNER, args, kwargs)
  cleaned by a helper: |
    def _clean_OUTER(options):
        options.pop("colour", None)
        return options
    def OUTER(*args, **kwargs):
        return INNER(*args, **_clean_OUTER(kwargs))
  found in a table: |
    _TABLE_OUTER = {"plain": INNER}
    def OUTER(*args, **kwargs):
        return _TABLE_OUTER["plain"](*args, **kwargs)
  found by a function: |
    def _pick_OUTER():
        return INNER
    def OUTER(*args, **kwargs):
        chosen = _pick_OUTER()
        return chosen(*args, **kwargs)
  made on first use: |
    class _Engine_OUTER:
        def run(self, *args, **kwargs):
            return INNER(*args, **kwargs)
    _engine_OUTER = None
    def _get_OUTER():
        global _engine_OUTER
        if _engine_OUTER is None:
            _engine_OUTER = _Engine_OUTER()
        return _engine_OUTER
    def OUTER(*args, **kwargs):
        return _get_OUTER().run(*args, **kwargs)
  through a property: |
    class _Holder_OUTER:
        def __init__(self, function):
            self._function = function
        @property
        def function(self):
            return self._function
        def __call__(self, *args, **kwargs):
            return self.function(*args, **kwargs)
    OUTER = _Holder_OUTER(INNER)
  through an inner function: |
    def OUTER(*args, **kwargs):
        def job():
            return INNER(*args, **kwargs)
        return job()
  through a partial: |
    def OUTER(*args, **kwargs):
        return functools.partial(INNER, *args, **kwargs)()
  either way: |
    def OUTER(*args, **kwargs):
        if os.environ.get("TRACE"):
            print(args, kwargs)
            return INNER(*args, **kwargs)
        else:
            return INNER(*args, **kwargs)
  lambda: |
    OUTER = lambda *args, **kwargs: INNER(*args, **kwargs)
  partial: |
    def _verb_OUTER(verb, /, *args, **kwargs):
        return INNER(*args, **kwargs)
    OUTER = functools.partial(_verb_OUTER, "POST")
  class method: |
    class _Box_OUTER:
        @classmethod
        def run(cls, *args, **kwargs):
            return cls._run(*args, **kwargs)
        _run = staticmethod(INNER)
    OUTER = _Box_OUTER.run
  dataclass that holds it: |
    @dataclasses.dataclass
    class _Job_OUTER:
        function: object
        def __call__(self, *args, **kwargs):
            return self.function(*args, **kwargs)
    OUTER = _Job_OUTER(INNER)
  values converted: |
    def OUTER(*args, **kwargs):
        return INNER(*[one for one in args], **{key: value for key, value in kwargs.items() if value is not None})
  copied by a loop: |
    def OUTER(*args, **kwargs):
        options = {}
        for key, value in kwargs.items():
            options[key] = value
        return INNER(*args, **copy.deepcopy(options))
  run in a context: |
    def OUTER(*args, **kwargs):
        return contextvars.copy_context().run(INNER, *args, **kwargs)
  closure for unknown code: |
    def OUTER(*args, **kwargs):
        return contextvars.copy_context().run(lambda: INNER(*args, **kwargs))
  folded from decorators: |
    def _deco_OUTER(function):
        return lambda *args, **kwargs: function(*args, **kwargs)
    OUTER = functools.reduce(lambda made, decorator: decorator(made), [_deco_OUTER], INNER)
  first that is there: |
    OUTER = next(iter(filter(None, [None, lambda *args, **kwargs: INNER(*args, **kwargs)])))
  singleton that a class keeps: |
    class _Client_OUTER:
        _instance = None
        send = staticmethod(INNER)
        @classmethod
        def default(cls):
            if cls._instance is None:
                cls._instance = cls()
            return cls._instance
    def OUTER(*args, **kwargs):
        return _Client_OUTER.default().send(*args, **kwargs)
  in a with statement: |
    class _Session_OUTER(contextlib.AbstractContextManager):
        send = staticmethod(INNER)
        def __exit__(self, *error): ...
    def OUTER(*args, **kwargs):
        with _Session_OUTER() as session, contextlib.nullcontext(session) as same:
            return same.send(*args, **kwargs)
  kept for a later call: |
    class _Call_OUTER:
        def __init__(self, *args, **kwargs):
            self.args, self.kwargs = args, kwargs
        def run(self):
            return INNER(*self.args, **self.kwargs)
    def OUTER(*args, **kwargs):
        return _Call_OUTER(*args, **kwargs).run()
  converted if given: |
    def OUTER(*args, **kwargs):
        if "data" in kwargs:
            kwargs["data"] = copy.copy(kwargs["data"])
        return INNER(*map(copy.copy, args), **kwargs)
  logged: |
    _log_OUTER = logging.getLogger(__name__)
    def OUTER(*args, **kwargs):
        _log_OUTER.debug("called with %r and %r", args, kwargs)
        return INNER(*args, **kwargs)
  found by an enum: |
    class _Kind_OUTER(enum.Enum):
        PLAIN = enum.auto()
        OTHER = enum.auto()
    _TABLE_OUTER = {_Kind_OUTER.PLAIN: INNER, _Kind_OUTER.OTHER: lambda: None}
    def OUTER(*args, **kwargs):
        return _TABLE_OUTER[_Kind_OUTER.PLAIN](*args, **kwargs)
  kept in a closure: |
    def _lazy_OUTER():
        target = None
        def call(*args, **kwargs):
            nonlocal target
            if target is None:
                target = INNER
            return target(*args, **kwargs)
        return call
    OUTER = _lazy_OUTER()
  popped from a list: |
    def _method_OUTER(*args, **kwargs):
        args = list(args)
        args.pop(0)
        return INNER(*args, **kwargs)
    OUTER = functools.lru_cache(functools.partial(_method_OUTER, "owner"))
  chosen by introspection: |
    def _in_context_OUTER(function):
        if "context" not in inspect.signature(function).parameters:
            return function
        return lambda *args, **kwargs: function("context", *args, **kwargs)
    @_in_context_OUTER
    def OUTER(*args, **kwargs):
        return INNER(*args, **kwargs)
  object from a class decorator: |
    def _instance_OUTER(cls):
        return cls()
    @_instance_OUTER
    class OUTER:
        def __call__(self, *args, **kwargs):
            return INNER(*args, **kwargs)
  in place of a stub: |
    def _implemented_by_OUTER(real):
        return lambda stub: functools.wraps(stub)(lambda *args, **kwargs: real(*args, **kwargs))
    @_implemented_by_OUTER(INNER)
    def OUTER(*args, **kwargs): ...
  looked up in a display: |
    OUTER = {"unheard of": None}.get(os.name, INNER)
  chosen by its code: |
    def _in_context_OUTER(function):
        if function.__code__.co_varnames[0] != "context":
            return function
        return lambda *args, **kwargs: function(*args, **kwargs)("context")
    @_in_context_OUTER
    def OUTER(data, *args, **kwargs):
        return INNER(data, *args, **kwargs)
  one for each thread: |
    class _Session_OUTER:
        send = staticmethod(INNER)
    _local_OUTER = threading.local()
    def OUTER(*args, **kwargs):
        if not hasattr(_local_OUTER, "session"):
            _local_OUTER.session = _Session_OUTER()
        return copy.copy(_local_OUTER.session).send(*args, **kwargs)
  with a class's defaults: |
    class _Base_OUTER:
        def run(self, *args, _level, **kwargs):
            return INNER(*args, **kwargs)
    class _Job_OUTER(_Base_OUTER):
        _DEFAULTS = {"_level": 1}
        def run(self, *args, **kwargs):
            return super(self.__class__, self).run(*args, **{**self._DEFAULTS, **kwargs, "_level": 2})
    OUTER = _Job_OUTER().run
  subclass of partial: |
    class _Bound_OUTER(functools.partial): ...
    OUTER = _Bound_OUTER(INNER)
  found by a search: |
    for _candidate in itertools.chain.from_iterable([[None], [lambda *args, **kwargs: INNER(*args, **kwargs)]]):
        if _candidate is not None:
            OUTER = _candidate
            break

# In a way, INNER is the callable, in the module `_impl`. A caller reaches it as the first line says.
ways:
  imported: |
    # m.send
    from ._impl import INNER as send
  imported with a fallback: |
    # m.send
    try:
        from ._impl import INNER as send
    except ImportError:
        send = None
  put in globals by a loop: |
    # m.send
    from . import _impl
    for _public, _private in {"send": "INNER"}.items():
        globals()[_public] = getattr(_impl, _private)
  put in globals by a helper: |
    # m.send
    from . import _impl
    def _install(namespace, **names):
        namespace.update(names)
    _install(globals(), send=_impl.INNER)
  set on the module: |
    # m.send
    import sys
    from . import _impl
    setattr(sys.modules[__name__], "send", _impl.INNER)
  registered by a decorator: |
    # m.send
    from . import _impl
    _COMMANDS = {}
    def _command(name):
        def register(function):
            _COMMANDS[name] = function
            return function
        return register
    @_command("send")
    def _send(*args, **kwargs):
        return _impl.INNER(*args, **kwargs)
    def __getattr__(name):
        try:
            return _COMMANDS[name]
        except KeyError:
            raise AttributeError(name) from None
  served and kept: |
    # m.send
    import importlib
    _HOMES = {"send": "._impl:INNER"}
    def __getattr__(name):
        target = _HOMES.get(name)
        if target is None:
            raise AttributeError(f"no {name!r}")
        module, _, attribute = target.partition(":")
        value = globals()[name] = getattr(importlib.import_module(module, __package__), attribute)
        return value
  served from a relative path: |
    # m.send
    def _install(namespace, homes):
        def __getattr__(name):
            try:
                home = homes[name]
            except KeyError:
                pass
            else:
                dots = 0
                while home[dots] == ".":
                    dots += 1
                return __import__(home[dots:], namespace, None, ["INNER"], dots).INNER
            raise AttributeError(name)
        namespace["__getattr__"] = __getattr__
    _install(globals(), {"send": "._impl"})
  served by a factory: |
    # m.send
    from . import _impl
    def _serving(**names):
        def getter(name):
            if name in names:
                return names[name]
            raise AttributeError(name)
        return getter
    __getattr__ = _serving(send=_impl.INNER)
  module that replaces itself: |
    # m.send
    import sys, types
    from . import _impl
    class _Module(types.ModuleType):
        def send(self, *args, **kwargs):
            return _impl.INNER(*args, **kwargs)
    sys.modules[__name__] = _Module(__name__)
  module that changes its class: |
    # m.send
    import sys, types
    from . import _impl
    class _Module(types.ModuleType):
        @property
        def send(self):
            return _impl.INNER
    sys.modules[__name__].__class__ = _Module
  written by exec: |
    # m.send
    from ._impl import INNER as _inner
    for _name in ["send"]:
        exec(f"def {_name}(*args, **kwargs): return _inner(*args, **kwargs)")
  defined as a global: |
    # m.send
    import types
    from . import _impl
    _held = types.SimpleNamespace(function=_impl.INNER)
    def _set_up():
        global send
        def send(*args, **kwargs):
            return _held.function(*args, **kwargs)
    _set_up()
  method of a subclass from a decorator: |
    # m.Client().send
    from . import _impl
    def _extended(cls):
        class Extended(cls):
            send = staticmethod(_impl.INNER)
        return Extended
    @_extended
    class Client: ...
  method that a factory delegates: |
    # m.Client().send
    from . import _impl
    def _delegate(name):
        def method(self, *args, **kwargs):
            return getattr(self._part, name)(*args, **kwargs)
        return method
    class _Part:
        send = staticmethod(_impl.INNER)
    class Client:
        def __init__(self):
            self._part = _Part()
        send = _delegate("send")
  attribute from a loop: |
    # m.Client().send
    from . import _impl
    class Client:
        def __init__(self):
            for name in ("send",):
                setattr(self, name, _impl.INNER)
  method: |
    # m.Client().send
    from . import _impl
    class Client:
        def send(self, *args, **kwargs):
            return _impl.INNER(*args, **kwargs)
  method from a loop: |
    # m.Client().send
    from . import _impl
    class Client: ...
    def _method(function):
        def method(self, *args, **kwargs):
            return function(*args, **kwargs)
        return method
    for _name, _function in [("send", _impl.INNER), ("other", print)]:
        setattr(Client, _name, _method(_function))
  method from a class decorator: |
    # m.Client().send
    from . import _impl
    def _with(**functions):
        def decorate(cls):
            for name, function in functions.items():
                setattr(cls, name, staticmethod(function))
            return cls
        return decorate
    @_with(send=_impl.INNER)
    class Client: ...
  method from a loop in the body: |
    # m.Client().send
    from . import _impl
    class Client:
        for _name in ["send"]:
            locals()[_name] = staticmethod(_impl.INNER)
  method of a class from type: |
    # m.Client().send
    from . import _impl
    Client = type("Client", (), {"send": staticmethod(_impl.INNER)})
  method of a base from a factory: |
    # m.Client().send
    from . import _impl
    def _base(function):
        class Base:
            def send(self, *args, **kwargs):
                return function(*args, **kwargs)
        return Base
    class Client(_base(_impl.INNER)): ...
  method from a descriptor: |
    # m.Client().send
    from . import _impl
    class _Action:
        def __init__(self, function):
            self.function = function
        def __get__(self, instance, owner=None):
            return self.function
    class Client:
        send = _Action(_impl.INNER)
  method from __init_subclass__: |
    # m.Client().send
    from . import _impl
    class _Base:
        def __init_subclass__(cls, **functions):
            for name, function in functions.items():
                setattr(cls, name, staticmethod(function))
    class Client(_Base, send=_impl.INNER): ...
  method from a metaclass: |
    # m.Client().send
    from . import _impl
    class _Meta(type):
        def __new__(mcs, name, bases, namespace):
            namespace["send"] = staticmethod(_impl.INNER)
            return super().__new__(mcs, name, bases, namespace)
    class Client(metaclass=_Meta): ...
  attribute of an instance: |
    # m.Client().send
    from . import _impl
    class Client:
        def __init__(self):
            self.send = _impl.INNER
  attribute that a helper sets: |
    # m.Client().send
    from ._impl import INNER as _send
    class Client:
        def __init__(self):
            self._set_up()
        def _set_up(self):
            self.send = _send
  served by an instance: |
    # m.Client().send
    from . import _impl
    class Client:
        _ACTIONS = {"send": _impl.INNER}
        def __getattr__(self, name):
            if name not in self._ACTIONS:
                raise AttributeError(name)
            return self._ACTIONS[name]
  method of a part: |
    # m.Client().send
    import functools
    from . import _impl
    class _Transport:
        send = staticmethod(_impl.INNER)
    class Client:
        @functools.cached_property
        def _transport(self):
            return _Transport()
        def send(self, *args, **kwargs):
            return self._transport.send(*args, **kwargs)
  found by inspect: |
    # m.send
    import inspect
    from . import _impl
    globals().update({"send": value for name, value in inspect.getmembers(_impl, callable) if name == "INNER"})
  bound by a decorator that calls it: |
    # m.send
    from . import _impl
    def _now(function):
        function()
        return function
    @_now
    def _install(namespace=globals()):
        namespace.update(send=_impl.INNER)
  method that a subclass completes: |
    # m.Client().send
    from . import _impl
    class _Base:
        def send(self, *args, **kwargs):
            return self._run(*args, **kwargs)
    class Client(_Base):
        _run = staticmethod(_impl.INNER)
  method behind a mixin: |
    # m.Client().send
    from . import _impl
    class _Logs:
        def send(self, *args, **kwargs):
            return super().send(*args, **kwargs)
    class _Sends:
        send = staticmethod(_impl.INNER)
    class Client(*(_Logs, _Sends)):
        pass
  method that a property gives: |
    # m.Client().send
    from . import _impl
    class Client:
        @property
        def send(self):
            return self._send
        def _send(self, *args, **kwargs):
            return _impl.INNER(*args, **kwargs)
  attribute that can be called: |
    # m.Client().send
    from . import _impl
    class _Action:
        def __call__(self, *args, **kwargs):
            return _impl.INNER(*args, **kwargs)
    class Client:
        def __init__(self):
            self.send = _Action()
  served by a prefix: |
    # m.Client().send
    from . import _impl
    class Client:
        _rpc_send = staticmethod(_impl.INNER)
        def __getattr__(self, name):
            return getattr(self, "_rpc_%s" % name)
  served by a base for its subclass: |
    # m.Client().send
    from . import _impl
    class _Transport:
        send = staticmethod(_impl.INNER)
    class _Proxy:
        def __init__(self, target):
            self._target = target
        def __getattr__(self, name):
            return getattr(self._target, name)
    class Client(_Proxy):
        def __init__(self):
            super().__init__(_Transport())
  method that a descriptor names: |
    # m.Client().send
    from . import _impl
    class _Endpoint:
        def __set_name__(self, owner, name):
            self._target = f"_do_{name}"
        def __get__(self, instance, owner=None):
            return getattr(instance, self._target)
    class Client:
        send = _Endpoint()
        _do_send = staticmethod(_impl.INNER)
  method that a metaclass wraps: |
    # m.Client().send
    from . import _impl
    def _with_token(method):
        return lambda self, *args, **kwargs: method(self, "token", *args, **kwargs)
    class _Meta(type):
        def __new__(mcs, name, bases, namespace):
            wrapped = {key: _with_token(one) for key, one in namespace.items() if not key.startswith("_")}
            return super().__new__(mcs, name, bases, namespace | wrapped)
    class Client(metaclass=_Meta):
        def send(self, token, /, *args, **kwargs):
            return _impl.INNER(*args, **kwargs)
  module that a wrapper replaces: |
    # m.send
    import sys
    from ._impl import INNER as send
    class _Wrapper:
        def __init__(self, module):
            self._module = module
        def __getattr__(self, name):
            return getattr(object.__getattribute__(self, "_module"), name)
    sys.modules[__name__] = _Wrapper(sys.modules[__name__])
  method from a table in the class: |
    # m.Client().send
    from . import _impl
    def _with_verbs(cls):
        for verb in cls._VERBS:
            setattr(cls, verb, staticmethod(_impl.INNER))
        return cls
    @_with_verbs
    class Client:
        _VERBS = ("send",)
  attribute that a function sets: |
    # m.Client().send
    from . import _impl
    def _equip(client):
        client.send = _impl.INNER
    class Client:
        def __init__(self):
            _equip(self)
  marked, and installed by a base: |
    # m.Client().send
    from . import _impl
    def _action(name):
        def mark(function):
            function.__action__ = name
            return function
        return mark
    class _Base:
        def __init_subclass__(cls):
            for value in list(vars(cls).values()):
                if hasattr(value, "__action__"):
                    setattr(cls, value.__action__, value)
    class Client(_Base):
        @_action("send")
        def _run(self, *args, **kwargs):
            return _impl.INNER(*args, **kwargs)
  marked, and installed by a metaclass: |
    # m.Client().send
    from . import _impl
    class _Meta(type):
        def __new__(mcs, name, bases, namespace):
            for key, value in list(namespace.items()):
                if getattr(value, "is_exposed", False):
                    namespace[key.lstrip("_")] = value
            return super().__new__(mcs, name, bases, namespace)
    class Client(metaclass=_Meta):
        def _send(self, *args, **kwargs):
            return _impl.INNER(*args, **kwargs)
        _send.is_exposed = True
  method that a metaclass prepares: |
    # m.Client().send
    import types
    from . import _impl
    class _Meta(type):
        @classmethod
        def __prepare__(mcs, name, bases):
            return {"send": staticmethod(_impl.INNER)}
    Client = types.new_class("Client", (), {"metaclass": _Meta})
  served for every name: |
    # m.Client().send
    from . import _impl
    class _Transport:
        send = staticmethod(_impl.INNER)
    class Client:
        def __init__(self):
            self._transport = _Transport()
        def __getattribute__(self, name):
            if name.startswith("_"):
                return super().__getattribute__(name)
            return getattr(self.__dict__["_transport"], name)
  method that a descriptor binds: |
    # m.Client().send
    from . import _impl
    class _with_token:
        def __init__(self, function):
            self.function = function
        def __get__(self, instance, owner=None):
            return lambda *args, **kwargs: self.function(instance, "token", *args, **kwargs)
    class Client:
        @_with_token
        def send(self, token, /, *args, **kwargs):
            return _impl.INNER(*args, **kwargs)
  method that a getter fetches: |
    # m.Client().send
    import operator
    from . import _impl
    class Client:
        _send = staticmethod(_impl.INNER)
        send = property(operator.attrgetter("_send"))
  registered under an event: |
    # m.send
    import collections
    from . import _impl
    _HOOKS = collections.defaultdict(list)
    def _on(event):
        def register(function):
            _HOOKS[event].append(function)
            return function
        return register
    @_on("send")
    def _send(*args, **kwargs):
        return _impl.INNER(*args, **kwargs)
    send = _HOOKS["send"][0]
  found among the submodules: |
    # m.send
    import importlib, pkgutil
    for _, _name, _ in pkgutil.iter_modules(__path__):
        globals()["send"] = importlib.import_module(f".{_name}", __name__).INNER
  attribute from a table in the class: |
    # m.Client().send
    from . import _impl
    class Client:
        _NAMES = ("send",)
        def __init__(self):
            for name in self._NAMES:
                setattr(self, name, _impl.INNER)
  attribute that takes the place of None: |
    # m.Client().send
    from . import _impl
    class Client:
        send = None
        def __init__(self):
            self.send = getattr(_impl, "INNER") if self else _impl.INNER
  served as an object that can be called: |
    # m.Client().send
    from . import _impl
    class _Method:
        def __call__(self, *args, **kwargs):
            return _impl.INNER(*args, **kwargs)
    class Client:
        def __getattr__(self, name):
            if name != "send":
                raise AttributeError(name)
            return _Method()
  served by a module that knows its name: |
    # m.send
    import importlib, sys, types
    class _Lazy(types.ModuleType):
        def __init__(self, name):
            super().__init__(name)
            self.__path__ = __path__
        def __getattr__(self, name):
            if name != "send":
                raise AttributeError(name)
            return importlib.import_module("._impl", self.__name__).INNER
    sys.modules[__name__] = _Lazy(__name__)
  constructor: |
    # m.Client
    from . import _impl
    class _Mixin:
        def __init__(self, *args, **kwargs):
            super().__init__(*args, **kwargs)
    class _Base:
        def __init__(self, *args, **kwargs):
            self.result = _impl.INNER(*args, **kwargs)
    class Client(_Mixin, _Base): ...
  constructor that a decorator wraps: |
    # m.Client
    from . import _impl
    def _logged(cls):
        original = cls.__init__
        def __init__(self, *args, **kwargs):
            original(self, *args, **kwargs)
        cls.__init__ = __init__
        return cls
    @_logged
    class Client:
        def __init__(self, *args, **kwargs):
            self.result = _impl.INNER(*args, **kwargs)
  constructor of a singleton: |
    # m.Client
    from . import _impl
    class Client:
        def __new__(cls, *args, **kwargs):
            return super().__new__(cls)
        def __init__(self, *args, **kwargs):
            self.result = _impl.INNER(*args, **kwargs)

# The innermost function. It gives the arguments that reached `data`, `retries` and `timeout`.
cores:
  plain: |
    def OUTER(data, retries=3, timeout=None):
        return data, retries, timeout
  required: |
    def OUTER(data, retries, timeout=None):
        return data, retries, timeout
  swapped: |
    def OUTER(data, timeout=None, retries=3):
        return data, retries, timeout
  keyword-only: |
    def OUTER(data, *, retries=3, timeout=None):
        return data, retries, timeout
  shorter: |
    def OUTER(data, retries=3):
        return data, retries, None
  popped: |
    def OUTER(data, **options):
        retries, timeout = options.pop("retries", 3), options.pop("timeout", None)
        if options:
            raise TypeError(f"unexpected: {', '.join(options)}")
        return data, retries, timeout
  counted by a helper: |
    def _none_left(options):
        if len(options) > 0:
            raise TypeError(next(iter(options)))
    def OUTER(data, **options):
        retries, timeout = options.pop("retries", 3), options.pop("timeout", None)
        _none_left(options)
        return data, retries, timeout
  checked against a table: |
    _KNOWN = frozenset({"retries", "timeout"})
    def OUTER(data, **options):
        for name in options:
            if name not in _KNOWN:
                raise TypeError(name)
        return data, options.get("retries", 3), options.get("timeout")
  checked as a set: |
    def OUTER(data, **options):
        if unknown := set(options) - {"retries", "timeout"}:
            raise TypeError(unknown)
        return data, options.get("retries", 3), options.get("timeout")
  compared with an empty dict: |
    def OUTER(data, **options):
        retries, timeout = options.pop("retries", 3), options.pop("timeout", None)
        if options != {}:
            raise TypeError(options)
        return data, retries, timeout
  with defaults from a table: |
    def _run(data, retries, timeout):
        return data, retries, timeout
    def OUTER(data, **options):
        return _run(data, **{"retries": 3, "timeout": None, **options})
