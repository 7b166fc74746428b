id: frontend
title: 前端开发
language: zh
practice: true
questions:
  - id: var-let-const
    question: var、let 和 const 有什么区别？
    topic: JavaScript
    difficulty: junior
    answer: var 是函数作用域，let 和 const 是块级作用域。var 有变量提升，let 和 const 在声明前访问会报错。const 声明的变量不能重新赋值。const 只固定绑定，对象的属性仍然可以修改。
    terms: [var, let, const, 块级作用域, 变量提升, 暂时性死区, 函数]
    key_points:
      - text: var 是函数作用域，let 和 const 是块级作用域
        weight: 2
        follow_up: 在 if 的大括号里声明一个变量，出了括号还能不能用？为什么？
        accepted:
          - var 在整个函数里都能用，另两个出了大括号就没了
          - let 和 const 绑定于所在代码块，var 以函数为边界
        misconceptions:
          - var 是块级作用域，出了大括号就访问不到
          - let 在代码块外面也照样能访问
      - text: var 有变量提升，let 和 const 在声明前访问会报错
        weight: 1
        follow_up: 先使用、后声明，三者各会怎样？
        accepted:
          - var 没声明就先用是 undefined，另两个会抛错
          - var 会被提升，let 和 const 存在暂时性死区
        misconceptions:
          - let 在声明前访问会得到 undefined
          - var 不会提升，声明前访问就报错
      - text: const 声明的变量不能重新赋值
        weight: 2
        follow_up: let 和 const 之间，差在哪里？
        accepted:
          - 用 const 定下来以后，就不能再让它等于别的
          - const 创建的是只读绑定，引用不可更改
        misconceptions:
          - const 变量可以随时重新赋值
          - const 会让对象的所有属性都无法修改

  - id: closure
    question: 什么是闭包？它有什么用，又要注意什么？
    topic: JavaScript
    difficulty: junior
    answer: 内部函数在外层函数返回后，仍然能访问外层的变量。可以用来保存状态和封装私有变量。被引用的变量不会释放，可能造成内存泄漏。
    terms: [闭包, 作用域, 私有变量, 内存泄漏, 防抖, 引用, 释放, 函数]
    key_points:
      - text: 内部函数在外层函数返回后，仍然能访问外层的变量
        weight: 2
        follow_up: 一个函数被 return 出去以后，它有什么特别的能力？
        accepted:
          - 外面的函数跑完了，里面的函数还记得它的变量
          - 函数携带定义时的词法环境，离开该作用域仍可引用
        misconceptions:
          - 外层函数一返回，闭包就读不到它的变量了
          - 闭包只能访问全局变量
      - text: 可以用来保存状态和封装私有变量
        weight: 2
        follow_up: 你在什么场景下会特意用到它？
        accepted:
          - 能让函数记住上次的值，还不让外面随便碰
          - 可实现状态的持久保持与数据隐藏
        misconceptions:
          - 闭包里的变量在外部都能直接访问
          - 闭包无法在多次调用之间保留状态
      - text: 被引用的变量不会释放，可能造成内存泄漏
        weight: 1
        follow_up: 用得不小心，会有什么副作用？
        accepted:
          - 闭包一直抓着那些数据不放，内存就可能越占越多
          - 被捕获的对象保持可达，无法回收，存在泄漏风险
        misconceptions:
          - 闭包引用的变量在函数返回时立即释放
          - 有垃圾回收，闭包就绝不会泄漏内存

  - id: debounce-throttle
    question: 防抖和节流有什么区别？各用在什么场景？
    topic: JavaScript
    difficulty: junior
    answer: 防抖是停止触发一段时间后才执行，再次触发就重新计时。节流是固定的时间间隔内最多执行一次。搜索框输入用防抖，滚动事件用节流。
    terms: [防抖, 节流, 定时器, 搜索框, 滚动事件]
    key_points:
      - text: 防抖是停止触发一段时间后才执行，再次触发就重新计时
        weight: 2
        follow_up: 用户一直不停地操作，加了防抖的函数什么时候会跑？
        accepted:
          - 防抖就是等你消停一会儿再跑，一动就从头等
          - 防抖每次调用都重置定时器，静默期满才执行
        misconceptions:
          - 防抖是连续触发时每隔固定时间执行一次
          - 防抖期间再次触发不会重新计时
      - text: 节流是固定的时间间隔内最多执行一次
        weight: 2
        follow_up: 用户一直不停地操作，加了节流的函数什么时候会跑？
        accepted:
          - 节流就是不管点多快，每隔一阵只跑一回
          - 节流限制调用频率，每个时间窗口至多生效一次
        misconceptions:
          - 节流必须等事件完全停止才会执行
          - 节流会让每一次触发都立即执行
      - text: 搜索框输入用防抖，滚动事件用节流
        weight: 1
        follow_up: 你能各举一个页面上的例子吗？
        accepted:
          - 打字联想等人停手再查，页面滚动就隔一会儿处理一次
          - 输入检索适合 debounce，滚动监听适合 throttle
        misconceptions:
          - 想等用户输完再搜索，应该用节流
          - 滚动过程中要定时更新，应该用防抖

  - id: event-loop
    question: 说说浏览器的事件循环。同步代码、Promise 的回调和 setTimeout 的回调，按什么顺序执行？
    topic: JavaScript
    difficulty: middle
    answer: 同步代码最先在调用栈里执行完。Promise 的回调是微任务，setTimeout 的回调是宏任务。先清空所有微任务，再执行下一个宏任务。
    terms: [事件循环, 宏任务, 微任务, Promise, setTimeout, 调用栈, 回调]
    key_points:
      - text: 同步代码最先在调用栈里执行完
        weight: 1
        follow_up: 一段脚本里这三样都有，最早输出的是哪个？
        accepted:
          - 先把眼前的普通代码一口气跑完，回调都得等着
          - 主线程执行栈清空后才会处理异步任务
        misconceptions:
          - 零延时的定时器会抢在同步代码前执行
          - Promise 的回调会打断正在执行的同步代码
      - text: Promise 的回调是微任务，setTimeout 的回调是宏任务
        weight: 2
        follow_up: 这两种回调排的是同一个队吗？各叫什么？
        accepted:
          - then 里的排微任务队，定时器的排宏任务队
          - 期约回调进入微任务队列，计时器回调属于普通任务
        misconceptions:
          - setTimeout 的回调属于微任务
          - Promise 的回调和定时器都是宏任务
      - text: 先清空所有微任务，再执行下一个宏任务
        weight: 2
        follow_up: 两种回调都在等着，浏览器按什么规则来取？
        accepted:
          - 微任务一个不剩全跑完，才轮到定时器那些
          - 每个宏任务开始前，微任务队列必须已被耗尽
        misconceptions:
          - 宏任务全部执行完才轮到微任务
          - 每轮事件循环只执行一个微任务

  - id: prototype-chain
    question: 什么是原型链？访问一个对象的属性时，是怎么查找的？
    topic: JavaScript
    difficulty: middle
    answer: 实例的原型指向构造函数的 prototype。自身没有这个属性，就沿着原型一层层向上找。到 null 还没找到就返回 undefined。
    terms: [原型, 原型链, prototype, 构造函数, 'null', 继承, 实例]
    key_points:
      - text: 实例的原型指向构造函数的 prototype
        weight: 2
        follow_up: new 出来的对象，和创建它的那个函数是怎么关联起来的？
        accepted:
          - new 出来的对象，原型就是那个函数的 prototype
          - 实例的隐式原型与构造器的显式原型是同一对象
        misconceptions:
          - 实例的原型就是构造函数本身
          - 每个实例都会复制一份独立的 prototype
      - text: 自身没有这个属性，就沿着原型一层层向上找
        weight: 2
        follow_up: 一个空对象也能调用 toString，这是怎么回事？
        accepted:
          - 自己身上找不着就问原型，再问原型的原型
          - 自有属性未命中时，逐级委托给上层原型对象
        misconceptions:
          - 对象自身没有的属性，不会再去别处查找
          - 属性查找从最顶层的原型开始往下找
      - text: 到 null 还没找到就返回 undefined
        weight: 1
        follow_up: 查找一个不存在的属性，到哪里结束，结果是什么？
        accepted:
          - 一路找到头都没有，拿到的就是 undefined
          - 查找止于链的终点 null，未命中则结果为未定义
        misconceptions:
          - 原型链上找不到属性就会抛出异常
          - 属性找不到时返回的是 null

  - id: this-binding
    question: JavaScript 里 this 的指向是怎么确定的？箭头函数有什么不同？
    topic: JavaScript
    difficulty: middle
    answer: 普通函数的 this 取决于调用方式，谁调用就指向谁。可以用 call、apply 和 bind 显式指定 this。箭头函数没有自己的 this，沿用定义时外层作用域的。用 new 调用时，this 是新创建的对象。
    terms: [this, 箭头函数, call, apply, bind, new, 作用域]
    key_points:
      - text: 普通函数的 this 取决于调用方式，谁调用就指向谁
        weight: 2
        follow_up: 把对象的方法赋给一个变量再执行，this 为什么变了？
        accepted:
          - 普通函数看是怎么调的，点前面是谁 this 就是谁
          - 常规函数的 this 在运行时绑定到调用的接收者
        misconceptions:
          - 普通函数的 this 在定义时就固定了
          - this 永远指向函数自己
      - text: 可以用 call、apply 和 bind 显式指定 this
        weight: 1
        follow_up: 想自己决定 this 是什么，有哪些办法？
        accepted:
          - 想让 this 是谁，用 call、apply 或 bind 传进去
          - call、apply、bind 能强制绑定函数的上下文对象
        misconceptions:
          - call 和 apply 改变不了普通函数的 this
          - bind 只能预设参数，不能指定 this
      - text: 箭头函数没有自己的 this，沿用定义时外层作用域的
        weight: 2
        follow_up: 定时器的回调写成箭头函数，this 是从哪儿来的？
        accepted:
          - 箭头函数写在哪儿，就用那儿外面的 this
          - 箭头函数不绑定 this，而是从词法环境继承
        misconceptions:
          - 箭头函数的 this 是谁调用就指向谁
          - 用 bind 可以改变箭头函数的 this

  - id: memory-leaks
    question: 一个单页应用越用越卡，你怀疑有内存泄漏。常见的原因有哪些，怎么定位？
    topic: JavaScript
    difficulty: senior
    answer: 组件卸载时没有清除定时器和事件监听。全局变量或者闭包还引用着已经移除的 DOM 节点。用开发者工具对比操作前后的堆快照。
    terms: [内存泄漏, 事件监听, 定时器, 堆快照, DOM, Memory, 引用, 节点, 闭包, 组件, 变量]
    key_points:
      - text: 组件卸载时没有清除定时器和事件监听
        weight: 2
        follow_up: 用户离开一个页面以后，有哪些东西容易还留在那儿跑？
        accepted:
          - 页面都切走了，计时器还在跑，绑的事件也没解
          - 组件销毁阶段遗漏了注销监听器和取消定时任务
        misconceptions:
          - 组件卸载时，所有定时器都会自动清除
          - 绑在 window 上的监听会随组件自动消失
      - text: 全局变量或者闭包还引用着已经移除的 DOM 节点
        weight: 1
        follow_up: 元素已经不在页面上了，为什么还是回收不掉？
        accepted:
          - 元素从页面上删了，可还被全局变量或闭包抓着
          - 游离的 DOM 被长生命周期的引用持有而无法回收
        misconceptions:
          - 节点从页面移除后，即使被引用也会回收
          - 全局变量引用的对象不会造成泄漏
      - text: 用开发者工具对比操作前后的堆快照
        weight: 2
        follow_up: 你怎么拿到证据，看出是哪些对象在变多？
        accepted:
          - 在内存面板前后各拍一张，看多出来啥没释放
          - 借助 DevTools 对堆内存快照做差异分析
        misconceptions:
          - 看网络面板就能找到泄漏的对象
          - 堆快照看不出哪些对象没有释放

  - id: box-model
    question: 说说 CSS 的盒模型。box-sizing 的两个取值有什么区别？
    topic: CSS
    difficulty: junior
    answer: 盒子由内容、内边距、边框和外边距组成。标准盒模型 content-box 的宽度只包含内容。border-box 的宽度包含内容、内边距和边框。
    terms: [盒模型, content-box, border-box, padding, border, margin]
    key_points:
      - text: 盒子由内容、内边距、边框和外边距组成
        weight: 1
        follow_up: 一个元素从里到外，分成哪几层？
        accepted:
          - 从里到外是内容、padding、border 和 margin
          - 元素框分为内容区、内填充、边线、外部留白四层
        misconceptions:
          - 盒模型只有内容和边框两部分
          - 内边距在边框外面，外边距在边框里面
      - text: 标准盒模型 content-box 的宽度只包含内容
        weight: 2
        follow_up: 默认情况下，width 量的是哪一部分？
        accepted:
          - 默认情况下写的宽只管内容，内边距和边框另算
          - 标准模式下 width 仅度量内容区
        misconceptions:
          - content-box 的宽度包含内边距和边框
          - 标准盒模型的 width 把外边距也算在内
      - text: border-box 的宽度包含内容、内边距和边框
        weight: 2
        follow_up: box-sizing 不用默认值的时候，width 量的是哪一部分？
        accepted:
          - border-box 写多宽就多宽，边框和内边距都算里头
          - 怪异盒模型的 width 从一侧边框外沿量到另一侧
        misconceptions:
          - border-box 的宽度连外边距也包含
          - border-box 的宽度只算内容区

  - id: position
    question: 相对定位、绝对定位和固定定位有什么区别？
    topic: CSS
    difficulty: junior
    answer: 相对定位相对自己原来的位置偏移，仍然占据空间。绝对定位脱离文档流，参照最近的有定位的祖先。固定定位参照浏览器视口，不随页面滚动。
    terms: [position, relative, absolute, fixed, 文档流, 视口]
    key_points:
      - text: 相对定位相对自己原来的位置偏移，仍然占据空间
        weight: 2
        follow_up: 给元素设了 relative 再挪一下，它以什么为基准，旁边的元素会动吗？
        accepted:
          - relative 是从自己原地挪一挪，原来的坑还留着
          - 相对定位以常规流位置为基准位移，保留原有占位
        misconceptions:
          - 相对定位会脱离文档流，不再占位置
          - 相对定位是相对浏览器窗口偏移的
      - text: 绝对定位脱离文档流，参照最近的有定位的祖先
        weight: 2
        follow_up: 设成 absolute 以后，top 和 left 是从哪儿算起的？
        accepted:
          - absolute 不占位，往上找最近设了定位的元素对齐
          - 绝对定位移出常规流，包含块是最近的非静态祖先
        misconceptions:
          - 绝对定位的元素仍然占据原来的空间
          - 绝对定位永远参照直接父元素
      - text: 固定定位参照浏览器视口，不随页面滚动
        weight: 1
        follow_up: 设成 fixed 以后，元素以什么为基准？
        accepted:
          - fixed 就是钉在窗口上，页面怎么滚它都不动
          - 固定定位以可视区为包含块，滚动时屏幕位置不变
        misconceptions:
          - 固定定位的元素默认会跟着页面滚走
          - 固定定位默认参照的是父元素

  - id: bfc
    question: 什么是 BFC？怎么创建，能解决什么问题？
    topic: CSS
    difficulty: middle
    answer: 它是一块独立的布局区域，内部不影响外部。设置 overflow hidden 或者 display flow-root 可以创建。可以包住浮动元素，解决高度塌陷。可以阻止外边距合并。
    terms: [BFC, 块级格式化上下文, overflow, flow-root, 浮动, 外边距合并]
    key_points:
      - text: 它是一块独立的布局区域，内部不影响外部
        weight: 1
        follow_up: BFC 最核心的特点是什么？
        accepted:
          - 它像个单间，里面怎么排都碍不着外面
          - 块级格式化上下文是与外界隔离的排版环境
        misconceptions:
          - BFC 内部的浮动会打乱外面的布局
          - BFC 是一种 JavaScript 作用域
      - text: 设置 overflow hidden 或者 display flow-root 可以创建
        weight: 2
        follow_up: 写什么样式能触发它？
        accepted:
          - 给盒子加个溢出隐藏或者 flow-root 就有了
          - 将 overflow 设为 hidden、auto 等值即可触发
        misconceptions:
          - 设置 overflow visible 就能创建 BFC
          - 只加相对定位就能触发 BFC
      - text: 可以包住浮动元素，解决高度塌陷
        weight: 2
        follow_up: 子元素都设了 float，父元素会怎样，它能帮上什么？
        accepted:
          - 孩子都浮起来时，它能让父盒子照样被撑开
          - BFC 计算高度时计入浮动子元素，起到清除浮动的作用
        misconceptions:
          - BFC 计算高度时会忽略浮动元素
          - 父元素变成 BFC 会导致高度塌陷
      - text: 可以阻止外边距合并
        weight: 1
        follow_up: 在元素的间距上，它能解决什么怪现象？
        accepted:
          - 用它隔开以后，上下的 margin 就不会叠成一个
          - 分属不同 BFC 的块之间不发生边距折叠
        misconceptions:
          - 不同 BFC 里的外边距照样会合并
          - 创建 BFC 是为了让外边距发生合并

  - id: storage
    question: Cookie、localStorage 和 sessionStorage 有什么区别？
    topic: 浏览器
    difficulty: junior
    answer: Cookie 会随请求自动发送给服务器。localStorage 长期保存，sessionStorage 关闭标签页就清除。Cookie 只有 4KB 左右，另外两个有几兆。
    terms: [Cookie, localStorage, sessionStorage, 过期时间, 标签页]
    key_points:
      - text: Cookie 会随请求自动发送给服务器
        weight: 2
        follow_up: 这三个里面，后端能直接拿到哪个？为什么？
        accepted:
          - Cookie 不用你管，浏览器调接口时自己就捎上了
          - 匹配域的 Cookie 由浏览器附加到请求头中
        misconceptions:
          - Cookie 只留在本地，不会发给服务器
          - 随请求自动发送的是 localStorage
      - text: localStorage 长期保存，sessionStorage 关闭标签页就清除
        weight: 2
        follow_up: 后面两个，数据各能留多久？
        accepted:
          - local 那个不删就一直在，session 那个关了页就没
          - 本地存储是持久化的，会话存储随页签结束而失效
        misconceptions:
          - localStorage 关闭浏览器就会清空
          - sessionStorage 的数据会永久保存
      - text: Cookie 只有 4KB 左右，另外两个有几兆
        weight: 1
        follow_up: 它们能装的数据量一样吗？
        accepted:
          - Cookie 就能放四 K，那俩能放五兆上下
          - Cookie 限额约四千字节，Web Storage 为 MB 量级
        misconceptions:
          - Cookie 的存储容量比 localStorage 大得多
          - 这三种存储的容量都没有上限

  - id: event-delegation
    question: 什么是事件委托？它的原理和好处是什么？
    topic: 浏览器
    difficulty: junior
    answer: 利用事件冒泡，把监听器绑在父元素上。通过事件的 target 判断实际点的是哪个子元素。监听器更少，动态添加的元素也不用重新绑定。
    terms: [事件委托, 事件冒泡, target, 父元素, 监听器]
    key_points:
      - text: 利用事件冒泡，把监听器绑在父元素上
        weight: 2
        follow_up: 列表里有一千项都要响应点击，你会怎么写，靠的是什么机制？
        accepted:
          - 点孩子的事件会往上传，所以在外层统一听就行
          - 借助事件向上传播，由祖先节点集中处理
        misconceptions:
          - 事件委托是给每个子元素分别绑监听
          - 事件委托必须先阻止子元素的冒泡
      - text: 通过事件的 target 判断实际点的是哪个子元素
        weight: 1
        follow_up: 一个列表用了事件委托，你怎么区分用户操作的是第几项？
        accepted:
          - 看一下 e.target 就知道点中的是谁
          - 读取事件对象的目标节点来识别触发源
        misconceptions:
          - target 永远是绑定监听器的父元素
          - 父元素无法知道是哪个子元素被点击
      - text: 监听器更少，动态添加的元素也不用重新绑定
        weight: 2
        follow_up: 和给列表的每一项各写一个回调相比，它好在哪里？
        accepted:
          - 绑一个就够了，后来加的孩子也自动管用
          - 减少处理函数的数量，并天然覆盖新插入的节点
        misconceptions:
          - 用了委托，新增的元素仍要逐个绑定
          - 事件委托会让监听器的数量变多

  - id: reflow-repaint
    question: 什么是重排和重绘？怎么减少它们的开销？
    topic: 浏览器
    difficulty: middle
    answer: 元素的尺寸或位置变化会触发重排，要重新计算布局。只改颜色这类外观时只需要重绘。把多次 DOM 修改合并成一次批量完成。动画用 transform 和 opacity 来做。
    terms: [重排, 回流, 重绘, transform, 合成层, 布局]
    key_points:
      - text: 元素的尺寸或位置变化会触发重排，要重新计算布局
        weight: 2
        follow_up: 什么样的改动会引起重排，浏览器要做什么？
        accepted:
          - 大小变了或者挪了地方，浏览器就得重新排一遍
          - 几何属性改变引发回流，需再次执行布局阶段
        misconceptions:
          - 修改元素的宽高不会触发重排
          - 重排只是重新上色，不用计算布局
      - text: 只改颜色这类外观时只需要重绘
        weight: 1
        follow_up: 什么样的样式改动不会引起重排，浏览器这时做什么？
        accepted:
          - 光换个颜色的话，重画一下就行，不用重新排
          - 不涉及几何的视觉样式变更会跳过布局直接绘制
        misconceptions:
          - 只改背景色也一定会触发重排
          - 每次重绘都必须重新计算布局
      - text: 把多次 DOM 修改合并成一次批量完成
        weight: 1
        follow_up: 要往列表里插入一千个节点，你会怎么写？
        accepted:
          - 别改一下插一下，攒齐了一块儿更新到页面
          - 用文档片段聚合节点操作后统一提交
        misconceptions:
          - 每改一次样式就读一次布局，性能最好
          - 把批量修改拆成多次能减少重排
      - text: 动画用 transform 和 opacity 来做
        weight: 2
        follow_up: 想让一个元素流畅地滑过去，你会改哪个属性？
        accepted:
          - 做动效就改变换和透明度，别去动宽高位置
          - 动画选用仅触发合成的变换与不透明度属性
        misconceptions:
          - 用 top 和 left 做动画比 transform 更省
          - transform 动画每一帧都会触发重排

  - id: cors
    question: 为什么会有跨域问题？一般怎么解决？
    topic: 浏览器
    difficulty: middle
    answer: 浏览器的同源策略要求协议、域名和端口都相同。服务端设置 CORS 响应头，允许指定的来源。用反向代理把接口转发到同一个域名下。非简单请求会先发一个 OPTIONS 预检。
    terms: [跨域, 同源策略, CORS, 预检请求, OPTIONS, 反向代理, 接口]
    key_points:
      - text: 浏览器的同源策略要求协议、域名和端口都相同
        weight: 2
        follow_up: 是谁在拦这个请求，按什么标准判断？
        accepted:
          - 协议、域名、端口有一个对不上，浏览器就当外人拦
          - 浏览器以协议、主机、端口三元组一致来判定同源
        misconceptions:
          - 只要域名相同，端口不同也算同源
          - 同源策略是服务器施加的，与浏览器无关
      - text: 服务端设置 CORS 响应头，允许指定的来源
        weight: 2
        follow_up: 如果后端愿意配合，标准的做法是什么？
        accepted:
          - 让后端在返回头里写上放行哪个网站
          - 由服务器通过 Allow-Origin 头声明可信的源
        misconceptions:
          - 前端在请求头里加上允许来源就能跨域
          - CORS 只需前端配置，不需要服务端同意
      - text: 用反向代理把接口转发到同一个域名下
        weight: 1
        follow_up: 如果改不了后端的代码，你怎么解决跨域？
        accepted:
          - 用 Nginx 转一道，让浏览器觉得接口是自家的
          - 经同源网关代理后端请求，使页面与接口同源
        misconceptions:
          - 代理服务器转发请求也受同源策略限制
          - 即使代理到同源地址，浏览器仍会判为跨域

  - id: http-cache
    question: 强缓存和协商缓存有什么区别？发布新版本时，怎么让用户拿到新文件？
    topic: 浏览器
    difficulty: middle
    answer: 强缓存在有效期内直接用本地副本，不发请求。协商缓存带着 ETag 询问服务器，没变就返回 304。静态资源的文件名带上内容哈希。入口的 HTML 则每次都要验证。
    terms: [强缓存, 协商缓存, Cache-Control, ETag, Last-Modified, 哈希, 静态]
    key_points:
      - text: 强缓存在有效期内直接用本地副本，不发请求
        weight: 2
        follow_up: 命中强缓存的时候，网络上发生了什么？
        accepted:
          - 强缓存只要没过期就拿现成的，问都不问服务器
          - max-age 期限内资源视为新鲜，无需网络往返
        misconceptions:
          - 命中强缓存也要先向服务器确认
          - 强缓存命中时服务器会返回 304
      - text: 协商缓存带着 ETag 询问服务器，没变就返回 304
        weight: 2
        follow_up: 协商缓存的过程是怎样的？
        accepted:
          - 协商就是拿着标记问改没改，没改就回个 304
          - 以实体标签发起条件请求，一致则响应未修改
        misconceptions:
          - 协商缓存完全不需要请求服务器
          - 304 表示资源变了，要重新下载
      - text: 静态资源的文件名带上内容哈希
        weight: 1
        follow_up: 脚本设置了缓存一年，改了代码怎么让它马上生效？
        accepted:
          - 打包时名字里加段 hash，内容一变地址就变
          - 用内容指纹为资源命名，使新版本绕开旧缓存
        misconceptions:
          - 文件名不变，强缓存也会立刻拿到新文件
          - 内容哈希在文件内容改变后保持不变

  - id: xss-csrf
    question: XSS 和 CSRF 有什么区别？分别怎么防御？
    topic: 浏览器
    difficulty: senior
    answer: XSS 是把恶意脚本注入页面里执行。对用户输入的内容在输出时转义，可以防 XSS。CSRF 是借用户的登录状态，从别的网站伪造请求。用随机 Token 或者 SameSite Cookie 防 CSRF。
    terms: [XSS, CSRF, 转义, CSP, SameSite, Token, 注入]
    key_points:
      - text: XSS 是把恶意脚本注入页面里执行
        weight: 2
        follow_up: 在 XSS 里，攻击者做了什么？
        accepted:
          - XSS 就是坏人塞一段 JS，在别人打开的网页里跑
          - 跨站脚本使攻击代码在受害站点的上下文中运行
        misconceptions:
          - XSS 是往数据库里注入 SQL 语句
          - XSS 是用大量请求把服务器压垮
      - text: 对用户输入的内容在输出时转义，可以防 XSS
        weight: 2
        follow_up: 评论区要显示别人写的文字，你会怎么处理？
        accepted:
          - 显示用户填的东西前，把尖括号这些换成普通文字
          - 渲染不可信数据时做 HTML 实体编码以防脚本注入
        misconceptions:
          - 用了 HTTPS 就不会有 XSS
          - 用户输入直接写进 innerHTML 是安全的
      - text: CSRF 是借用户的登录状态，从别的网站伪造请求
        weight: 2
        follow_up: CSRF 是怎么得手的？
        accepted:
          - CSRF 是趁你登录着，让别的网页冒充你去操作
          - 第三方站点利用自动携带的凭证发起冒名请求
        misconceptions:
          - CSRF 必须先偷到用户的密码
          - CSRF 必须往目标网站里注入脚本
      - text: 用随机 Token 或者 SameSite Cookie 防 CSRF
        weight: 1
        follow_up: 服务端怎么确认一次提交真的来自自己的页面？
        accepted:
          - 提交时带个别人猜不到的令牌，就能挡住冒充的请求
          - 校验防伪令牌或限制 Cookie 跨站携带以抵御伪造
        misconceptions:
          - 把 GET 改成 POST 就能彻底防住 CSRF
          - 给 Cookie 加 HttpOnly 就能防住 CSRF

  - id: list-keys
    question: 在 Vue 或者 React 里渲染列表，为什么要写 key？用数组下标做 key 有什么问题？
    topic: 框架
    difficulty: junior
    answer: key 用来识别新旧节点是不是同一个，以便复用。插入或排序后下标会变，导致组件状态错位。应该用数据里稳定而且唯一的 ID。
    terms: [key, diff, 虚拟 DOM, 复用, 下标, 数组, 节点, 渲染, 组件]
    key_points:
      - text: key 用来识别新旧节点是不是同一个，以便复用
        weight: 2
        follow_up: 数据变了以后，框架拿它来做什么？
        accepted:
          - key 像身份证，框架靠它认出谁是谁，能用的接着用
          - diff 依据稳定标识匹配前后虚拟节点以重用实例
        misconceptions:
          - key 只是为了消除警告，没有实际作用
          - 每次渲染用随机数做 key 最利于复用
      - text: 插入或排序后下标会变，导致组件状态错位
        weight: 2
        follow_up: 每行都有一个填了字的输入框，在最前面加一行，会看到什么？
        accepted:
          - 中间加一条序号就全变了，输入框的内容会串行
          - 索引随重排改变，状态会被关联到错误的数据项
        misconceptions:
          - 用下标做 key，怎么排序都不会出错
          - 列表插入元素后，各项的下标保持不变

  - id: vue-reactivity
    question: Vue 3 的响应式是怎么实现的？比 Vue 2 好在哪里？
    topic: 框架
    difficulty: middle
    answer: 用 Proxy 拦截对象属性的读写。读取时收集依赖，修改时通知依赖更新。Vue 2 的 defineProperty 监听不到新增和删除属性。
    terms: [Vue, Proxy, defineProperty, 依赖收集, 响应式, 副作用, 监听]
    key_points:
      - text: 用 Proxy 拦截对象属性的读写
        weight: 2
        follow_up: 你只是改了一个普通的字段，框架是怎么知道的？
        accepted:
          - 给数据套一层代理，取值改值它都能知道
          - 通过 Proxy 的 get 和 set 陷阱劫持属性访问
        misconceptions:
          - Vue 3 靠定时轮询来发现数据变化
          - Vue 3 的 reactive 仍然靠 defineProperty 实现
      - text: 读取时收集依赖，修改时通知依赖更新
        weight: 2
        follow_up: 它怎么知道哪些组件需要重新渲染？
        accepted:
          - 谁用了这个数据就记下谁，一改就叫他们刷新
          - get 阶段追踪副作用，set 阶段派发更新
        misconceptions:
          - 依赖是修改时收集、读取时触发的
          - 任何数据一变，所有组件都会重新渲染
      - text: Vue 2 的 defineProperty 监听不到新增和删除属性
        weight: 1
        follow_up: 老版本里为什么需要专门的 set 方法？
        accepted:
          - Vue 2 里给对象加个字段或删个字段，页面没反应
          - 旧版只劫持已有的键，无法感知键的增删
        misconceptions:
          - Vue 2 能自动监听到对象新增的属性
          - defineProperty 可以拦截属性的删除

  - id: hooks-rules
    question: React 的 Hooks 为什么不能写在条件语句里？Effect 里读到旧的状态，又是怎么回事？
    topic: 框架
    difficulty: senior
    answer: React 按调用顺序来对应每个 Hook 的状态。回调的闭包捕获的是那一次渲染时的值。补全依赖数组，或者用函数式更新来解决。
    terms: [React, Hooks, useState, useEffect, 闭包, 依赖数组, 渲染, 回调, 函数]
    key_points:
      - text: React 按调用顺序来对应每个 Hook 的状态
        weight: 2
        follow_up: 一个组件里写了三个 useState，框架怎么分清谁是谁？
        accepted:
          - React 只认第几个调的，顺序一乱状态就对不上
          - Hook 状态存于链表，依执行次序逐一匹配
        misconceptions:
          - React 按变量名来找每个 Hook 的状态
          - 每次渲染时 Hook 的调用顺序可以随意变
      - text: 回调的闭包捕获的是那一次渲染时的值
        weight: 2
        follow_up: 只在挂载时启动的定时器，为什么打印的计数一直是零？
        accepted:
          - 那个函数记住的是创建它那一轮的旧数据
          - 每次渲染形成独立快照，回调绑定当时的状态
        misconceptions:
          - 旧回调里的 state 变量总会自动变成最新值
          - 所有渲染共用同一个 state 局部变量
      - text: 补全依赖数组，或者用函数式更新来解决
        weight: 1
        follow_up: 碰到这种读到旧数据的情况，你会怎么改？
        accepted:
          - 把用到的值都写进依赖，或者给 set 传个函数
          - 声明完整的依赖项，或以 updater 获取最新状态
        misconceptions:
          - 依赖数组留空，Effect 就总能读到最新值
          - 函数式更新拿到的也是闭包里的旧值

  - id: ssr
    question: 服务端渲染是怎么工作的？它有什么好处和代价？
    topic: 框架
    difficulty: senior
    answer: 服务器先生成完整的 HTML 返回给浏览器。客户端再通过水合绑定事件，让页面可以交互。首屏更快，也有利于搜索引擎收录。服务器压力更大，开发也更复杂。
    terms: [服务端渲染, SSR, 水合, SEO, 首屏, 索引]
    key_points:
      - text: 服务器先生成完整的 HTML 返回给浏览器
        weight: 2
        follow_up: 第一个响应里的内容，和普通的单页应用有什么不同？
        accepted:
          - 页面在后端就拼好了，浏览器拿到就有内容
          - 服务端将组件渲染为完整的标记后再响应
        misconceptions:
          - 服务端渲染只返回空壳，内容全靠浏览器生成
          - 服务端渲染是把页面截成图片发给浏览器
      - text: 客户端再通过水合绑定事件，让页面可以交互
        weight: 1
        follow_up: 内容已经显示出来了，按钮是怎么变得能点的？
        accepted:
          - 到了浏览器 JS 再接手，把点击这些挂上去才能用
          - 前端执行 hydration，激活静态标记的交互能力
        misconceptions:
          - 服务端返回的 HTML 已经绑好了框架的事件
          - 水合是在服务器上完成的
      - text: 首屏更快，也有利于搜索引擎收录
        weight: 2
        follow_up: 什么样的网站值得这样做，图的是什么？
        accepted:
          - 用户更早看到东西，爬虫也抓得到
          - 缩短首次内容绘制时间，并改善 SEO
        misconceptions:
          - 服务端渲染的内容搜索引擎抓不到
          - 服务端渲染要等脚本全部执行完才有首屏
      - text: 服务器压力更大，开发也更复杂
        weight: 1
        follow_up: 为什么不是所有项目都用它？
        accepted:
          - 后端机器更吃力，写代码要操心的事也多了
          - 渲染消耗服务端算力，同构也抬高了维护成本
        misconceptions:
          - 服务端渲染能减轻服务器的计算负担
          - 服务端渲染没有任何额外的开发成本

  - id: first-screen
    question: 一个页面首屏加载很慢，你会怎么优化？
    topic: 性能与工程化
    difficulty: senior
    answer: 先用性能工具测量，找到瓶颈。做代码分割和懒加载，首屏只加载必要的代码。压缩图片和脚本，减小资源体积。用 CDN 和缓存加快资源获取。
    terms: [首屏, 代码分割, 懒加载, CDN, Lighthouse, LCP, 缓存]
    key_points:
      - text: 先用性能工具测量，找到瓶颈
        weight: 1
        follow_up: 动手改之前，你会先做什么？
        accepted:
          - 别瞎猜，先跑个分析看看到底慢在哪
          - 借助 Lighthouse 采集指标，定位主要耗时
        misconceptions:
          - 优化凭感觉就行，不需要测量
          - 首屏慢一定是后端的问题，不用分析
      - text: 做代码分割和懒加载，首屏只加载必要的代码
        weight: 2
        follow_up: 所有路由都打在一个很大的包里，怎么办？
        accepted:
          - 把包拆开，一进来用不上的等用到再下
          - 按路由分包并动态导入，延后非关键模块
        misconceptions:
          - 所有页面打成一个大包，首屏最快
          - 懒加载就是一开始把所有代码都下载完
      - text: 压缩图片和脚本，减小资源体积
        weight: 2
        follow_up: 首屏必须下载的那些文件，可以怎么处理？
        accepted:
          - 把图和 JS 都压一压，让要下的东西小一点
          - 采用高效图像格式与代码压缩，降低传输字节数
        misconceptions:
          - 资源体积大小对加载速度没有影响
          - 图片用未压缩的原图加载更快
      - text: 用 CDN 和缓存加快资源获取
        weight: 1
        follow_up: 用户离机房很远，或者是第二次来访问，可以怎么提速？
        accepted:
          - 文件放到离用户近的节点，下过的就别再下
          - 借助边缘分发与浏览器缓存降低获取延迟
        misconceptions:
          - 禁用所有缓存能让页面加载更快
          - CDN 的原理是让所有用户都直连源站

  - id: virtual-list
    question: 要在页面上流畅地滚动十万条数据，你会怎么实现？
    topic: 性能与工程化
    difficulty: senior
    answer: 用虚拟列表，只渲染可视区域里的元素。根据滚动距离和行高算出要显示的起止下标。用占位元素撑起总高度。上下再多渲染几行作为缓冲，可以避免快速滚动时白屏。
    terms: [虚拟列表, 可视区域, scrollTop, 占位, 缓冲区, 下标, 渲染]
    key_points:
      - text: 用虚拟列表，只渲染可视区域里的元素
        weight: 2
        follow_up: 十万个节点全放进页面肯定会卡，你的思路是什么？
        accepted:
          - 屏幕上看得见几条就画几条，别的先不画
          - 采用窗口化技术，仅挂载视口内的列表项
        misconceptions:
          - 虚拟列表会把十万条全部渲染成节点
          - 有虚拟 DOM，一次渲染十万条也不会卡
      - text: 根据滚动距离和行高算出要显示的起止下标
        weight: 2
        follow_up: 用户滑到某个位置，你怎么知道该画哪几条？
        accepted:
          - 滚了多远除以每行多高，就知道该从第几条画到第几条
          - 由滚动偏移量与条目高度推导可见的索引区间
        misconceptions:
          - 该显示哪些行与滚动位置无关
          - 起始下标等于滚动距离乘以行高
      - text: 用占位元素撑起总高度
        weight: 1
        follow_up: 怎么让滚动条的长短看起来是对的？
        accepted:
          - 垫一个跟全部数据一样高的空盒子，滚动条才对
          - 以空白容器模拟完整列表的可滚动高度
        misconceptions:
          - 只渲染可见行，滚动条自然就是完整长度
          - 占位元素的高度只要等于一屏就行

  - id: tree-shaking
    question: Tree Shaking 是做什么的，原理是什么？什么情况下它会不起作用？
    topic: 性能与工程化
    difficulty: senior
    answer: 打包时删除没有被用到的代码。依靠 ES 模块的静态结构，在编译时分析导入导出。模块有副作用，或者用了 CommonJS，就很难删除。
    terms: [Tree Shaking, ES Module, CommonJS, 静态分析, 副作用, sideEffects, 编译]
    key_points:
      - text: 打包时删除没有被用到的代码
        weight: 1
        follow_up: 开启以后，产物会有什么变化？
        accepted:
          - 构建的时候把没人用的那些函数扔掉
          - 在产物中剔除未被引用的导出，即死代码消除
        misconceptions:
          - Tree Shaking 是在浏览器运行时删除代码
          - Tree Shaking 只是去掉空格和注释
      - text: 依靠 ES 模块的静态结构，在编译时分析导入导出
        weight: 2
        follow_up: 工具不运行程序，怎么知道哪个函数没人用？
        accepted:
          - import 和 export 是写死的，不用跑就知道谁用了谁
          - 基于 ESM 可静态解析的依赖关系标记引用
        misconceptions:
          - 它要先运行一遍程序才知道哪些代码没用
          - 它依靠的是 require 的动态加载能力
      - text: 模块有副作用，或者用了 CommonJS，就很难删除
        weight: 2
        follow_up: 只引了一个函数，整个库却都被打进来了，可能是为什么？
        accepted:
          - 一引入就会干点啥的，或者用 require 的，就摇不掉
          - 副作用和动态模块格式会迫使打包器保守保留代码
        misconceptions:
          - CommonJS 比 ES 模块更容易摇树
          - 有副作用的代码也总能被安全地删掉
