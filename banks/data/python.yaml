id: python
title: Python 开发
language: zh
practice: true
questions:
  - id: list-tuple
    question: 列表和元组有什么区别？分别适合什么时候用？
    topic: 语言基础
    difficulty: junior
    answer: 列表是可变的，元组创建后不能修改。元组可以哈希，能作为字典的键。固定结构的记录用元组，需要增删的数据用列表。元组能哈希的前提是里面的元素都能哈希。
    terms: [列表, 元组, 可变, 不可变, 哈希, 字典]
    key_points:
      - text: 列表是可变的，元组创建后不能修改
        weight: 2
        follow_up: 想换掉其中的一个元素，两者的表现有什么不同？
        accepted:
          - list 想改就改，tuple 定下来就动不了
          - 列表支持原地变更，元组属于不可变序列
        misconceptions:
          - 元组创建后可以随意增删元素
          - 列表是不可变的，元组才可变
      - text: 元组可以哈希，能作为字典的键
        weight: 1
        follow_up: 想按一对坐标来查数据，该用哪个，为什么？
        accepted:
          - tuple 能拿来当 dict 的 key，因为算得出哈希
          - 元素均可散列的元组可用作映射的键
        misconceptions:
          - 列表可以做字典的键，元组不行
          - 任何元组都不能被哈希
      - text: 固定结构的记录用元组，需要增删的数据用列表
        weight: 1
        follow_up: 写代码的时候，你根据什么在两者之间选？
        accepted:
          - 像坐标这种定死的用 tuple，要加加减减的用 list
          - 元组表达定长的结构化数据，列表承载动态集合
        misconceptions:
          - 需要频繁增删的数据最适合用元组
          - 列表和元组在任何场景都能互换

  - id: is-equals
    question: is 和双等号有什么区别？什么时候该用 is？
    topic: 语言基础
    difficulty: junior
    answer: is 判断两者是不是同一个对象。双等号比较两者的值是否相等。判断是否为 None 时应该用 is。
    terms: [is, None, id, 身份, 双等号]
    key_points:
      - text: is 判断两者是不是同一个对象
        weight: 2
        follow_up: 两个分别创建的空列表，用 is 去比，它看的是什么？
        accepted:
          - is 看的是两个名字指的是不是同一个东西
          - is 做身份比较，即对象的 id 是否一致
        misconceptions:
          - is 比较的是两个对象的内容
          - 只要值相等，is 就一定为真
      - text: 双等号比较两者的值是否相等
        weight: 2
        follow_up: 两个分别创建的空列表，用双等号去比，它看的是什么？
        accepted:
          - 两个等号只看内容一不一样
          - 相等运算符调用 eq 方法做值比较
        misconceptions:
          - 双等号只会比较内存地址
          - 内容相同的两个列表用双等号比较为假
      - text: 判断是否为 None 时应该用 is
        weight: 1
        follow_up: 日常代码里，哪种判断推荐写成 is？
        accepted:
          - 看一个东西是不是空值，就写 is None
          - None 是单例，应当用身份比较来检测
        misconceptions:
          - 判断 None 用双等号比用 is 更可靠
          - None 有很多个实例，不能用 is 判断

  - id: mutable-default
    question: 把一个空列表当作函数的默认参数，会有什么问题？为什么，该怎么写？
    topic: 语言基础
    difficulty: junior
    answer: 多次调用会共享同一个列表，数据越积越多。默认值只在函数定义时创建一次。默认值写成 None，在函数里再创建新列表。
    terms: [默认参数, 可变对象, None, 函数定义]
    key_points:
      - text: 多次调用会共享同一个列表，数据越积越多
        weight: 2
        follow_up: 函数里往它追加一个元素，连着调三次，会看到什么？
        accepted:
          - 上回塞进去的东西，下回调用还在里面
          - 各次调用复用同一可变对象，修改不断累积
        misconceptions:
          - 每次调用都会拿到全新的空列表
          - 函数返回后默认列表会自动清空
      - text: 默认值只在函数定义时创建一次
        weight: 2
        follow_up: 那个空列表，是在什么时候被造出来的？
        accepted:
          - 那个列表在 def 的时候就建好了，之后不再建
          - 默认参数于定义阶段求值，且仅求值一次
        misconceptions:
          - 默认值在每次调用时重新计算
          - 默认值要到第一次调用时才创建
      - text: 默认值写成 None，在函数里再创建新列表
        weight: 1
        follow_up: 你会怎么改这个函数的签名？
        accepted:
          - 先默认给 None，进来发现没传再建个空的
          - 以 None 作哨兵，在函数体内初始化容器
        misconceptions:
          - 把默认值改写成 list() 就能解决
          - 默认值换成空字典就不会被共享

  - id: copies
    question: 赋值、浅拷贝和深拷贝有什么区别？
    topic: 语言基础
    difficulty: junior
    answer: 赋值只是多了一个引用，不复制对象。浅拷贝只复制最外层，里面的对象仍然共享。深拷贝递归复制所有层，两份互不影响。
    terms: [浅拷贝, 深拷贝, deepcopy, 嵌套, 引用, 递归]
    key_points:
      - text: 赋值只是多了一个引用，不复制对象
        weight: 1
        follow_up: 写了 b 等于 a 以后，内存里发生了什么？
        accepted:
          - 等号就是给同一个东西再起个名字
          - 赋值仅建立名称绑定，不产生副本
        misconceptions:
          - 赋值会复制出一个独立的新对象
          - 列表赋给新变量后，改一个不影响另一个
      - text: 浅拷贝只复制最外层，里面的对象仍然共享
        weight: 2
        follow_up: 对一个二维列表做切片，再改其中一格，原来的会怎样？为什么？
        accepted:
          - 浅拷贝外壳是新的，里头套的还是原来那些
          - 浅复制新建顶层容器，嵌套元素沿用原引用
        misconceptions:
          - 浅拷贝会把嵌套的对象也全部复制
          - 浅拷贝和赋值一样，不创建新容器
      - text: 深拷贝递归复制所有层，两份互不影响
        weight: 2
        follow_up: 深拷贝比浅拷贝多做了什么？
        accepted:
          - 深拷贝从里到外全抄一份，怎么改都不串
          - deepcopy 克隆整个对象图，副本完全独立
        misconceptions:
          - 深拷贝只复制第一层
          - 修改深拷贝里的嵌套列表会影响原对象

  - id: args-kwargs
    question: 函数参数前面的一个星号和两个星号，分别是什么意思？
    topic: 语言基础
    difficulty: junior
    answer: 一个星号把多余的位置参数收集成元组。两个星号把多余的关键字参数收集成字典。调用函数时，星号表示把序列或字典解包。
    terms: [args, kwargs, 位置参数, 关键字参数, 元组, 字典, 解包, 函数]
    key_points:
      - text: 一个星号把多余的位置参数收集成元组
        weight: 2
        follow_up: 带一个星号的形参，拿到的是什么，是什么类型？
        accepted:
          - 单星把没写名字多传的那些装进一个 tuple
          - args 以元组形式接收可变数量的位置实参
        misconceptions:
          - 一个星号收集到的参数是列表
          - 参数前的一个星号表示指针
      - text: 两个星号把多余的关键字参数收集成字典
        weight: 2
        follow_up: 带两个星号的形参，拿到的是什么，是什么类型？
        accepted:
          - 双星把多传的带名字的参数装进一个 dict
          - kwargs 以映射形式接收未匹配的命名实参
        misconceptions:
          - 两个星号把位置参数收集成元组
          - 两个星号表示指向指针的指针
      - text: 调用函数时，星号表示把序列或字典解包
        weight: 1
        follow_up: 星号不写在定义里，而是写在传参的地方，是什么意思？
        accepted:
          - 传参时加星，就是把列表或字典拆开一个个传
          - 在调用处，星号将可迭代对象或映射展开为实参
        misconceptions:
          - 调用时加星号会把整个列表当成一个参数
          - 星号只能用在定义里，调用时不能用

  - id: exceptions
    question: 异常处理里的 except、else 和 finally，分别在什么时候执行？
    topic: 语言基础
    difficulty: junior
    answer: except 在发生匹配的异常时执行。else 在没有发生异常时执行。finally 无论如何都会执行，用来释放资源。
    terms: [try, except, else, finally, 异常, 释放]
    key_points:
      - text: except 在发生匹配的异常时执行
        weight: 1
        follow_up: 程序什么情况下会走进 except？
        accepted:
          - 出了错而且类型对得上，才会进 except
          - except 子句仅捕获并处理与声明类型相符的异常
        misconceptions:
          - 不管有没有异常，except 都会执行
          - 异常类型不匹配也会进入这个 except
      - text: else 在没有发生异常时执行
        weight: 2
        follow_up: else 那一块，什么情况下会走到？
        accepted:
          - try 里顺顺利利没出错，才走 else
          - else 子句以 try 块正常结束为前提
        misconceptions:
          - else 在异常没被匹配到时执行
          - except 执行完以后总会接着执行 else
      - text: finally 无论如何都会执行，用来释放资源
        weight: 2
        follow_up: finally 什么时候会走到，一般在里面写什么？
        accepted:
          - 出不出错最后都走 finally，适合关文件关连接
          - finally 在各条退出路径上均运行，承担清理工作
        misconceptions:
          - finally 只在发生异常时执行
          - try 里有 return，finally 就不执行

  - id: dict-internals
    question: Python 的字典为什么查找很快？它怎么处理冲突，对键有什么要求？
    topic: 语言基础
    difficulty: middle
    answer: 底层是哈希表，用键的哈希值直接定位。冲突时用开放寻址法探测下一个位置。键必须可哈希，一般是不可变对象。
    terms: [字典, 哈希表, 哈希冲突, 开放寻址, 可哈希]
    key_points:
      - text: 底层是哈希表，用键的哈希值直接定位
        weight: 2
        follow_up: 里面有一百万项，它为什么不用挨个去比？
        accepted:
          - 拿 key 算个 hash 就知道放在哪，不用挨个找
          - 基于散列表，由散列值映射槽位实现常数级查找
        misconceptions:
          - 字典查找是从头到尾逐个比较键
          - Python 字典的底层是红黑树
      - text: 冲突时用开放寻址法探测下一个位置
        weight: 1
        follow_up: 两个键算出来落在同一格，怎么办？
        accepted:
          - 位置被占了就按规则接着找别的空位
          - 碰撞时沿探测序列在表内寻找可用槽位
        misconceptions:
          - Python 字典用链表解决哈希冲突
          - 哈希冲突时新键会直接覆盖不同的旧键
      - text: 键必须可哈希，一般是不可变对象
        weight: 2
        follow_up: 为什么字符串能当键，列表却不行？
        accepted:
          - key 得能算 hash，像字符串数字这种不会变的
          - 键需具备稳定的散列值，通常选用不可变类型
        misconceptions:
          - 任何对象都能做字典的键
          - 列表这种可变对象最适合做字典的键

  - id: decorator
    question: 什么是装饰器？它是怎么工作的，一般用来做什么？
    topic: 函数与对象
    difficulty: junior
    answer: 装饰器接收一个函数，返回包装后的新函数。可以在不修改原函数代码的情况下增加功能。常用于日志、计时、缓存和权限检查。用 functools.wraps 可以保留原函数的名字和文档。
    terms: [装饰器, 闭包, functools, wraps, 语法糖, 缓存, 日志, 函数]
    key_points:
      - text: 装饰器接收一个函数，返回包装后的新函数
        weight: 2
        follow_up: 它的输入和输出各是什么？
        accepted:
          - 把函数丢进去，外面套一层再还给你
          - 装饰器是以函数为入参、产出包装函数的高阶函数
        misconceptions:
          - 装饰器只是注释，不会被执行
          - 装饰器不能接收函数作为参数
      - text: 可以在不修改原函数代码的情况下增加功能
        weight: 2
        follow_up: 和直接把逻辑写进去相比，它好在哪里？
        accepted:
          - 原来的函数一行不动，就能多干点事
          - 以非侵入的方式扩展既有函数的行为
        misconceptions:
          - 用装饰器加功能必须改原函数的内部代码
          - 装饰器靠改写源文件来增加功能
      - text: 常用于日志、计时、缓存和权限检查
        weight: 1
        follow_up: 你在项目里见过哪些用法？
        accepted:
          - 打 log、算耗时、存结果、查登录都爱用它
          - 典型用途是日志、性能统计、记忆化和鉴权
        misconceptions:
          - 装饰器只能用来美化代码格式
          - 日志和权限检查没法用装饰器实现

  - id: method-kinds
    question: 实例方法、类方法和静态方法有什么区别？
    topic: 函数与对象
    difficulty: junior
    answer: 实例方法的第一个参数是 self，可以访问实例的属性。类方法的第一个参数是类本身，常用作工厂方法。静态方法不接收实例或类，相当于普通函数。
    terms: [实例方法, 类方法, 静态方法, self, cls, classmethod, staticmethod, 参数, 函数]
    key_points:
      - text: 实例方法的第一个参数是 self，可以访问实例的属性
        weight: 1
        follow_up: 最普通的那种方法，会自动拿到什么？
        accepted:
          - 普通方法头一个参数就是对象自己，能拿它的数据
          - 实例方法隐式接收当前实例，借此读写对象状态
        misconceptions:
          - 实例方法的 self 指的是类本身
          - 实例方法访问不了实例的属性
      - text: 类方法的第一个参数是类本身，常用作工厂方法
        weight: 2
        follow_up: 加了 classmethod 的方法，会自动拿到什么，适合做什么？
        accepted:
          - 类方法拿到的是 cls，常拿来换种方式造对象
          - classmethod 绑定到类，适合实现备选构造器
        misconceptions:
          - 类方法的第一个参数是实例
          - 类方法必须先创建实例才能调用
      - text: 静态方法不接收实例或类，相当于普通函数
        weight: 1
        follow_up: 加了 staticmethod 的方法，有什么特点？
        accepted:
          - 静态方法没 self 也没 cls，就是放在类里的函数
          - staticmethod 不做隐式绑定，仅借用类的命名空间
        misconceptions:
          - 静态方法会自动接收 self
          - 静态方法会自动得到类作为第一个参数

  - id: generator
    question: 什么是生成器？和直接返回列表相比，它有什么优点和限制？
    topic: 函数与对象
    difficulty: middle
    answer: 函数执行到 yield 就暂停，下次从这里继续。按需逐个产生值，节省内存。生成器只能遍历一次。
    terms: [生成器, yield, 迭代器, 惰性求值, next, 内存, 遍历, 函数]
    key_points:
      - text: 函数执行到 yield 就暂停，下次从这里继续
        weight: 2
        follow_up: 每调用一次 next，函数体是怎么运行的？
        accepted:
          - 碰到 yield 先停住，再要值时接着往下跑
          - yield 挂起并保留执行现场，下次迭代时恢复
        misconceptions:
          - yield 和 return 一样会彻底结束函数
          - 生成器每次取值都从函数开头重新执行
      - text: 按需逐个产生值，节省内存
        weight: 2
        follow_up: 处理一个十个 G 的日志文件，它的优势在哪里？
        accepted:
          - 要一个才算一个，不用全堆在内存里
          - 惰性求值，无需物化整个序列，空间开销低
        misconceptions:
          - 生成器会先算出全部结果存起来
          - 生成器总是比完整的列表更占内存
      - text: 生成器只能遍历一次
        weight: 1
        follow_up: 对同一个生成器写两个 for 循环，会怎样？
        accepted:
          - 从头到尾走完一遍就空了，再循环啥也没有
          - 生成器是一次性迭代器，耗尽后无法重置
        misconceptions:
          - 同一个生成器可以反复从头遍历
          - 生成器遍历完会自动回到开头

  - id: context-manager
    question: with 语句解决什么问题？怎么让自己写的对象支持它？
    topic: 函数与对象
    difficulty: middle
    answer: 保证即使发生异常，资源也会被释放。在类里实现 enter 和 exit 两个方法。也可以用 contextmanager 装饰一个生成器函数。
    terms: [with, 上下文管理器, enter, exit, contextmanager, yield, 异常, 释放, 函数]
    key_points:
      - text: 保证即使发生异常，资源也会被释放
        weight: 2
        follow_up: 和自己在末尾调用 close 相比，它强在哪里？
        accepted:
          - 就算中间报错了，文件也会帮你关好
          - 无论正常还是异常退出，都确保执行清理逻辑
        misconceptions:
          - with 里发生异常，资源就不会释放
          - with 只是简写，文件仍然必须手动关闭
      - text: 在类里实现 enter 和 exit 两个方法
        weight: 2
        follow_up: 一个对象要遵守什么协议，才能放在 with 后面？
        accepted:
          - 给类写上进入和退出那两个魔术方法就行
          - 遵循上下文管理协议，定义 enter 与 exit
        misconceptions:
          - 只实现 enter 方法就能支持 with
          - 有 close 方法的对象自动支持 with
      - text: 也可以用 contextmanager 装饰一个生成器函数
        weight: 1
        follow_up: 不想专门写一个类的话，有没有更简便的办法？
        accepted:
          - 写个带 yield 的函数，头上加 contextmanager
          - 借助 contextlib 把生成器转成上下文管理器
        misconceptions:
          - 上下文管理器只能用类来写
          - contextmanager 装饰的函数不需要 yield

  - id: late-binding
    question: 在循环里创建几个 lambda，让它们各自返回循环变量，之后再调用，结果都一样。这是为什么，怎么改？
    topic: 函数与对象
    difficulty: middle
    answer: 闭包保存的是变量本身，调用时才去取值。循环结束后，变量停在最后一个值。用默认参数在定义时把当前值固定下来。
    terms: [闭包, lambda, 延迟绑定, 默认参数, partial, 变量]
    key_points:
      - text: 闭包保存的是变量本身，调用时才去取值
        weight: 2
        follow_up: 每个 lambda 记住的到底是什么？
        accepted:
          - lambda 只记住了那个变量，等真跑的时候才看它是几
          - 自由变量是延迟绑定的，到执行时才解析
        misconceptions:
          - 闭包在定义时就复制了变量的值
          - 每个 lambda 都自动保存一份独立的循环变量
      - text: 循环结束后，变量停在最后一个值
        weight: 1
        follow_up: 它们返回的那个相同的结果，是哪一个？
        accepted:
          - 等循环跑完，i 已经是最后那个数了
          - 迭代终止后，循环变量仍绑定着末次的元素
        misconceptions:
          - for 循环结束后变量会回到第一个值
          - for 循环一结束，循环变量就被销毁
      - text: 用默认参数在定义时把当前值固定下来
        weight: 2
        follow_up: 想让每个函数返回不同的数，你会怎么写？
        accepted:
          - 写成 lambda i=i，当场把那一轮的数存下来
          - 利用缺省参数在定义期求值的特性实现提前绑定
        misconceptions:
          - 默认参数调用时才求值，固定不了当前值
          - 把 lambda 换成 def 就自然解决了

  - id: mro
    question: 多继承的时候，Python 按什么顺序查找方法？super 调用的到底是谁？
    topic: 函数与对象
    difficulty: senior
    answer: 按 C3 线性化算出的 MRO 顺序查找。子类排在父类前面，多个父类按声明顺序从左到右。super 调用的是 MRO 里的下一个类，不一定是父类。
    terms: [MRO, C3, super, 多继承, 菱形继承, 子类, 父类]
    key_points:
      - text: 按 C3 线性化算出的 MRO 顺序查找
        weight: 2
        follow_up: 这个次序是由什么规则算出来的，叫什么？
        accepted:
          - Python 用 C3 把这些类排成一队，挨个找
          - 方法解析顺序由 C3 算法合并继承关系得出
        misconceptions:
          - Python 3 多继承只按简单的深度优先查找
          - 多继承时查找方法的顺序是随机的
      - text: 子类排在父类前面，多个父类按声明顺序从左到右
        weight: 1
        follow_up: 查找方法的先后次序，满足哪些基本的约束？
        accepted:
          - 先看自己再看爸爸，几个爸爸谁写在前先看谁
          - 派生类优先于基类，基类间保持定义时的次序
        misconceptions:
          - 查找方法时父类优先于子类
          - 多个父类是从右往左查找的
      - text: super 调用的是 MRO 里的下一个类，不一定是父类
        weight: 2
        follow_up: 在菱形继承里，左边那个类写了 super，会走到哪儿？为什么？
        accepted:
          - super 找的是队里排你后面的，可能是兄弟类
          - super 委托给解析顺序中的后继，未必是直接基类
        misconceptions:
          - super 永远调用直接父类
          - super 调用谁与 MRO 没有关系

  - id: descriptors
    question: 什么是描述符？它在属性查找里的优先级是怎样的？
    topic: 函数与对象
    difficulty: senior
    answer: 实现了 get、set 或 delete 特殊方法的对象就是描述符。作为类属性时，它能拦截对这个属性的读写。数据描述符优先于实例字典，非数据描述符则相反。property 和方法绑定都是靠描述符实现的。
    terms: [描述符, property, get, set, 数据描述符, 实例字典]
    key_points:
      - text: 实现了 get、set 或 delete 特殊方法的对象就是描述符
        weight: 2
        follow_up: 一个类要满足什么条件，才算描述符？
        accepted:
          - 类里写了 get、set、delete 任一魔术方法就算
          - 遵循描述符协议，定义取值、赋值或删除钩子的对象
        misconceptions:
          - 描述符就是函数的文档字符串
          - 必须同时实现三个特殊方法才算描述符
      - text: 作为类属性时，它能拦截对这个属性的读写
        weight: 2
        follow_up: 要把它放在哪里才起作用，起什么作用？
        accepted:
          - 把它挂在类上，取值赋值就都得经过它
          - 定义在类层级的描述符会接管对应属性的访问
        misconceptions:
          - 描述符必须放在实例字典里才生效
          - 描述符无法拦截对属性的赋值
      - text: 数据描述符优先于实例字典，非数据描述符则相反
        weight: 1
        follow_up: 对象自己身上也有一个同名的值，以谁为准？
        accepted:
          - 带 set 的比实例自己的属性先，只有 get 的排在后
          - 查找次序是数据描述符、实例字典、非数据描述符
        misconceptions:
          - 实例字典永远优先于所有描述符
          - 非数据描述符的优先级高于数据描述符

  - id: metaclass
    question: 什么是元类？什么时候才需要用到它？
    topic: 函数与对象
    difficulty: senior
    answer: 元类是用来创建类的类，默认是 type。可以在类被创建时检查或修改它的定义。常用于 ORM 字段收集和子类自动注册。简单的需求用类装饰器或者 __init_subclass__ 就够了。
    terms: [元类, type, metaclass, ORM, init_subclass, 子类]
    key_points:
      - text: 元类是用来创建类的类，默认是 type
        weight: 2
        follow_up: 类本身也是对象，那它是谁的实例？
        accepted:
          - 类也是被造出来的，造它的就是元类，平常是 type
          - 类是元类的实例，缺省元类为 type
        misconceptions:
          - 元类就是所有类的父类 object
          - 元类是只用来创建普通实例的工厂函数
      - text: 可以在类被创建时检查或修改它的定义
        weight: 2
        follow_up: 自己写一个元类，能在什么时机做什么事？
        accepted:
          - 定义类的那一刻它能插一手，查一查或改一改
          - 元类可介入类对象的构造过程，校验或改写其成员
        misconceptions:
          - 元类要等到创建实例时才会起作用
          - 元类无法修改类的属性和方法
      - text: 常用于 ORM 字段收集和子类自动注册
        weight: 1
        follow_up: 你知道哪些框架或者场景用到了它？
        accepted:
          - 像 Django 模型找出字段、插件自动登记就靠它
          - 典型场景是对象关系映射的字段声明与派生类注册
        misconceptions:
          - 每个普通业务类都必须自定义元类
          - 元类做不到自动注册子类

  - id: gil
    question: 什么是 GIL？它对多线程程序有什么影响？
    topic: 并发与内存
    difficulty: middle
    answer: 同一时刻只有一个线程能执行 Python 字节码。CPU 密集型任务用多线程无法加速，要用多进程。等待 IO 时会释放 GIL，所以 IO 密集型任务仍然有效。这说的是默认的 CPython，从 3.13 起另有可以关闭 GIL 的构建。
    terms: [GIL, 全局解释器锁, CPython, 字节码, 多进程, IO 密集型, 线程, 进程, 释放]
    key_points:
      - text: 同一时刻只有一个线程能执行 Python 字节码
        weight: 2
        follow_up: 这把锁具体限制了什么？
        accepted:
          - 线程再多，也得拿到那把大锁才能轮流跑代码
          - 全局解释器锁使字节码的执行在线程间互斥
        misconceptions:
          - 有 GIL 时多个线程也能同时执行字节码
          - GIL 让整台机器只能运行一个 Python 进程
      - text: CPU 密集型任务用多线程无法加速，要用多进程
        weight: 2
        follow_up: 想把八个核都用来做计算，该怎么办？为什么？
        accepted:
          - 纯算数的活开线程没用，得开几个进程
          - 计算型负载受解释器锁限制，需靠多进程利用多核
        misconceptions:
          - 有 GIL 时纯 Python 计算开多线程能成倍加速
          - 多个进程共用一把 GIL，所以也无法加速
      - text: 等待 IO 时会释放 GIL，所以 IO 密集型任务仍然有效
        weight: 2
        follow_up: 有了 GIL，用多线程写爬虫还有意义吗？为什么？
        accepted:
          - 等网络等磁盘时锁会让出来，所以爬虫开线程有用
          - 阻塞式读写期间解释器锁被释放，线程可重叠等待
        misconceptions:
          - 线程等待 IO 时会一直占着 GIL
          - 有 GIL，多线程对 IO 任务也毫无用处

  - id: garbage-collection
    question: CPython 是怎么回收内存的？
    topic: 并发与内存
    difficulty: middle
    answer: 主要靠引用计数，计数归零就立即释放。循环引用由垃圾回收器定期检测并清除。对象分代管理，存活越久检查得越少。
    terms: [引用计数, 循环引用, 标记清除, 分代回收, gc, 内存, 释放]
    key_points:
      - text: 主要靠引用计数，计数归零就立即释放
        weight: 2
        follow_up: 最主要的机制是什么，一个对象什么时候消失？
        accepted:
          - 记着有几个地方在用它，没人用了马上就删
          - 对象维护被引用的次数，降至零时即刻析构
        misconceptions:
          - CPython 完全不使用引用计数
          - 普通对象计数归零后必须等定期回收才释放
      - text: 循环引用由垃圾回收器定期检测并清除
        weight: 2
        follow_up: 两个对象互相指着对方，别处都不用了，怎么办？
        accepted:
          - 互相指着的那些，靠 gc 隔一阵扫一遍收掉
          - 引用环由周期运行的循环检测器识别并回收
        misconceptions:
          - 单靠引用计数就能回收循环引用
          - Python 里循环引用的对象永远无法回收
      - text: 对象分代管理，存活越久检查得越少
        weight: 1
        follow_up: 每次都把所有对象查一遍太慢，它做了什么优化？
        accepted:
          - 按新老分几拨，活得久的就不常去查
          - 依据分代假说，老年代的扫描频率更低
        misconceptions:
          - 对象存活越久，被检查得越频繁
          - 分代是按对象的大小来划分的

  - id: asyncio
    question: asyncio 是怎么实现并发的？它适合什么样的任务？
    topic: 并发与内存
    difficulty: middle
    answer: 事件循环在一个线程里调度多个协程。协程在 await 等待时主动让出控制权。适合有大量网络请求的 IO 密集型任务。
    terms: [asyncio, 协程, 事件循环, await, 单线程, 线程, 调度, 并发]
    key_points:
      - text: 事件循环在一个线程里调度多个协程
        weight: 2
        follow_up: 这么多任务，是由谁来安排的，用了几个线程？
        accepted:
          - 就一个线程，有个大循环安排各个任务轮着跑
          - 单线程的 event loop 驱动多个协程交替执行
        misconceptions:
          - asyncio 给每个协程开一个线程
          - 协程会自动在多个 CPU 核上并行
      - text: 协程在 await 等待时主动让出控制权
        weight: 2
        follow_up: 任务之间的切换发生在什么时候？
        accepted:
          - 跑到 await 要等了，就自己让开给别人跑
          - 协作式调度，任务在等待点挂起并交还执行权
        misconceptions:
          - 协程会在任意一行被事件循环强行抢占
          - await 等待时会阻塞整个线程
      - text: 适合有大量网络请求的 IO 密集型任务
        weight: 1
        follow_up: 什么样的程序用它收益最大？
        accepted:
          - 爬虫、调接口这种老在等网络的活最合适
          - 适用于高并发且以读写等待为主的负载
        misconceptions:
          - asyncio 最适合加速 CPU 密集计算
          - asyncio 不适合处理大量网络连接

  - id: blocking-loop
    question: 在异步接口里调用了一个很耗时的同步函数，会有什么后果？怎么解决？
    topic: 并发与内存
    difficulty: senior
    answer: 事件循环被阻塞，其他所有请求都会卡住。阻塞的 IO 换成异步库，或者放到线程池里执行。计算密集的工作放到进程池里。
    terms: [asyncio, 事件循环, 阻塞, to_thread, 线程池, 进程池, 线程, 进程, 接口, 函数]
    key_points:
      - text: 事件循环被阻塞，其他所有请求都会卡住
        weight: 2
        follow_up: 这时别的用户来访问，会遇到什么情况？为什么？
        accepted:
          - 它一个人占着线程，别的请求全得干等
          - 同步调用独占事件循环，其余协程均得不到调度
        misconceptions:
          - 只有当前请求变慢，其他协程不受影响
          - 同步函数写在 async 里就自动变成非阻塞
      - text: 阻塞的 IO 换成异步库，或者放到线程池里执行
        weight: 2
        follow_up: 如果它慢是因为在等网络，你会怎么改？
        accepted:
          - 改用能 await 的库，不行就丢给别的线程跑
          - 采用非阻塞客户端，或将调用卸载到线程执行器
        misconceptions:
          - 在同步函数前加个 await 就不阻塞了
          - 给阻塞调用套一层 async def 就解决了
      - text: 计算密集的工作放到进程池里
        weight: 1
        follow_up: 如果它慢是因为在做大量运算，你会怎么改？
        accepted:
          - 特别吃 CPU 的活，扔给别的进程去算
          - 将计算型任务卸载到多进程执行器
        misconceptions:
          - 重计算多开几个协程就能并行
          - 把计算放进进程池仍会卡住事件循环

  - id: thread-safety
    question: 既然有 GIL，多个线程修改共享数据为什么还会出错？该怎么办？
    topic: 并发与内存
    difficulty: senior
    answer: 读取、计算和写回分成多步，不是原子操作。线程可能在中途被切换，导致更新丢失。用锁保护共享数据，或者通过队列传递数据。
    terms: [GIL, 线程安全, 原子操作, Lock, Queue, 竞态条件, 线程, 队列]
    key_points:
      - text: 读取、计算和写回分成多步，不是原子操作
        weight: 2
        follow_up: 先查余额再扣款这样的代码，在解释器看来有什么特点？
        accepted:
          - 加个一其实是先拿、再算、再存好几步
          - 读改写对应多条字节码，不具备原子性
        misconceptions:
          - 有 GIL，任何一行代码都是原子的
          - 对共享变量的读改写总是一步完成
      - text: 线程可能在中途被切换，导致更新丢失
        weight: 2
        follow_up: 两个线程一起先查余额再扣款，错误具体是怎么产生的？
        accepted:
          - 做到一半换了别的线程，改的结果就被盖掉了
          - 临界区内发生上下文切换，会造成写入相互覆盖
        misconceptions:
          - 有 GIL，线程不会在操作中途被切换
          - 线程交错执行也绝不会丢失更新
      - text: 用锁保护共享数据，或者通过队列传递数据
        weight: 2
        follow_up: 你会怎么改，让结果总是对的？
        accepted:
          - 改之前先上个锁，或者用 Queue 来交接
          - 以互斥量保护临界区，或改用消息传递
        misconceptions:
          - 有 GIL 就完全不需要加锁
          - 把变量声明成 global 就线程安全了

  - id: virtualenv
    question: 为什么要用虚拟环境？怎么保证别人装出来的依赖和你的一样？
    topic: 工程实践
    difficulty: middle
    answer: 每个项目的依赖相互隔离，避免版本冲突。用锁定文件记录所有依赖的确切版本。间接依赖也要锁定，并且把锁定文件提交到仓库。
    terms: [虚拟环境, venv, pip, 依赖, 锁定文件, requirements, 隔离]
    key_points:
      - text: 每个项目的依赖相互隔离，避免版本冲突
        weight: 2
        follow_up: 把所有的包都装在系统的 Python 里，会有什么麻烦？
        accepted:
          - 各个项目各装各的包，版本不会打架
          - 为工程提供独立的包目录，消除依赖间的版本干扰
        misconceptions:
          - 所有虚拟环境共用同一套第三方包
          - 虚拟环境就是一台完整的虚拟机
      - text: 用锁定文件记录所有依赖的确切版本
        weight: 2
        follow_up: 半年以后在另一台机器上部署，怎么还原出同样的环境？
        accepted:
          - 把每个包具体是哪一版写死在文件里，别人照着装
          - 通过 lockfile 固定直接与传递依赖以便复现
        misconceptions:
          - 只写包名不写版本也能保证装得一样
          - 只固定直接依赖，间接依赖就绝不会变

  - id: profiling
    question: 一个 Python 程序运行得很慢，你会怎么优化？
    topic: 工程实践
    difficulty: senior
    answer: 先用性能分析工具找到最耗时的地方。优先改进算法和数据结构。把密集的计算交给 NumPy 或者 C 扩展。
    terms: [cProfile, py-spy, 性能分析, NumPy, 向量化, 缓存]
    key_points:
      - text: 先用性能分析工具找到最耗时的地方
        weight: 2
        follow_up: 你怎么决定从哪段代码下手？
        accepted:
          - 别猜，先跑个 cProfile 看时间花哪儿了
          - 通过性能剖析定位热点函数
        misconceptions:
          - 凭直觉找瓶颈比工具测量更准
          - 应该把每一行都优化一遍，不用找热点
      - text: 优先改进算法和数据结构
        weight: 2
        follow_up: 假如它在循环里反复到一个大列表里找东西，该从哪方面改？
        accepted:
          - 先看能不能换个更聪明的算法，比如列表换集合
          - 首先通过合适的算法与容器降低时间复杂度
        misconceptions:
          - 算法复杂度对运行速度没什么影响
          - 把变量名改短比改进算法更能提速
      - text: 把密集的计算交给 NumPy 或者 C 扩展
        weight: 1
        follow_up: 逻辑已经没法再省了，就是解释器跑数值循环太慢，怎么办？
        accepted:
          - 大量算数的部分别自己循环，让 NumPy 去干
          - 将数值热点向量化或下沉到原生代码
        misconceptions:
          - 纯 Python 循环做大规模运算比 NumPy 快
          - C 扩展对计算密集的代码没有提速作用

  - id: n-plus-one
    question: 用 ORM 的时候，什么是 N 加一查询问题？怎么发现和解决？
    topic: 工程实践
    difficulty: senior
    answer: 查出列表后，每条记录访问关联对象都再查一次数据库。查看 SQL 日志，会发现大量重复的相似语句。用连表或者批量预加载，一次取回关联数据。
    terms: [ORM, Django, 懒加载, 预加载, select_related, prefetch_related, 日志]
    key_points:
      - text: 查出列表后，每条记录访问关联对象都再查一次数据库
        weight: 2
        follow_up: 显示一百篇文章和各自的作者，背后发生了什么？
        accepted:
          - 先查一把拿到一百条，循环里又一条条查了一百次
          - 关联属性的懒加载使每行结果都触发额外查询
        misconceptions:
          - N 加一是指一次查询多返回了一行
          - 懒加载的关联对象不会产生额外查询
      - text: 查看 SQL 日志，会发现大量重复的相似语句
        weight: 1
        follow_up: 你怎么确认一个接口有这个毛病？
        accepted:
          - 把 SQL 打出来，一看全是长得差不多的查询
          - 查询日志中同一模板的语句会高频出现
        misconceptions:
          - N 加一在日志里只表现为一条 SQL
          - 从 SQL 日志里看不出 N 加一问题
      - text: 用连表或者批量预加载，一次取回关联数据
        weight: 2
        follow_up: 假如一个接口确实有这个毛病，你会怎么改？
        accepted:
          - 用 join 或者 in 把要用的一把全查回来
          - 采用 eager loading 成批获取关联记录
        misconceptions:
          - 加个索引就能消除 N 加一的多次查询
          - 改成在循环里逐条懒加载就能解决
