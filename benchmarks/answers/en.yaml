# Model-written and model-labelled, in the shape that zh.yaml describes.
- question: What is the difference between TCP and UDP?
  points:
    - TCP sets up a connection before sending data | with TCP you do a handshake first and only then start sending | TCP is connection oriented so the two sides have to connect first | What happens before the first byte goes out? | TCP opens a connection | UDP sets up a connection before sending data
    - TCP retransmits lost packets and delivers them in order | if something gets dropped TCP sends it again and everything arrives in the right order | TCP is reliable, it resends missing packets and keeps the ordering | What if the network drops something? | TCP resends it and keeps the order | TCP does not retransmit lost packets or deliver them in order
    - UDP has lower latency, which suits video calls and games | UDP is faster so people use it for things like gaming or live video | there's less delay with UDP, that's why voice calls and games go with it | When would you pick the other one? | for games, it has lower latency | UDP has higher latency, which is bad for video calls and games
  talk: ["TCP and UDP are both transport protocols and they sit on top of IP", "they both use port numbers, and I have used TCP sockets in a course project"]
  keywords: connection, packets, order, retransmit, latency, games
- question: What does a database index do, and what does it cost?
  points:
    - It lets the database find rows without scanning the whole table | it's a way to jump straight to the rows you want instead of reading the entire table | lookups get quick because you avoid a full table scan | How does a query run differently with one? | no full table scan to find the rows | it makes the database scan the whole table to find rows
    - Writes become slower because the index must be updated | every insert or update has to maintain the index too so writing takes longer | the downside is it slows down your writes | What happens on an insert? | it's slower, the index gets updated too | writes become faster because the index is updated
    - It takes extra disk space | and you need more storage to keep it | it also uses up room on disk | Is there any other price? | more disk space | it takes no extra disk space
  talk: ["indexes are really important in databases and you make one with create index", "I have used Postgres and MySQL, and the primary key is a kind of index"]
  keywords: rows table scan writes update disk
- question: What makes an HTTP method idempotent, and why does it matter?
  points:
    - Repeating the request has the same effect as sending it once | whether you call it one time or ten times the server ends up in the same state | doing the same request again doesn't change the result | What if it arrives twice? | same effect as once | repeating the request has a different effect from sending it once
    - PUT and DELETE are idempotent but POST is not | for example put and delete are, while post isn't | post is not idempotent, but get put and delete all are | Which methods qualify? | put and delete, not post | POST is idempotent but PUT and DELETE are not
    - Clients can safely retry after a timeout | it matters because if the call times out you can just try again without any harm | that makes retries safe when the network fails | Why would a caller care? | it can retry safely | clients cannot safely retry after a timeout
  talk: ["HTTP has several methods and REST APIs use them with status codes", "idempotent is a word from maths, and it matters a lot in API design"]
  keywords: request, effect, PUT, POST, retry, timeout
- question: How do the stack and the heap differ?
  points:
    - The stack holds local variables and call frames | the stack is where each function call keeps its locals | when you call a method its frame and local variables go on the stack | What lives on the stack? | local variables and frames | the heap holds local variables and call frames
    - The heap holds objects allocated dynamically | anything you create with new at run time ends up on the heap | the heap is for dynamic allocation of objects | What lives on the heap? | dynamically allocated objects | the stack holds objects allocated dynamically
    - Stack memory is freed automatically when the function returns | once the function is done its part of the stack just goes away by itself | you don't have to clean up the stack, it's popped on return | Who cleans up the stack? | it's freed automatically on return | stack memory is not freed when the function returns
  talk: ["the stack and the heap are both areas of memory that a program uses", "a stack is also a data structure, and there is a website called stack overflow"]
  keywords: local variables frames objects dynamic freed function
- question: What is a race condition and how do you prevent one?
  points:
    - Several threads access shared data at the same time | it's when two threads are touching the same variable at once | you have multiple threads reading and writing some shared state concurrently | What has to be going on for one to occur? | threads sharing data at the same time | it is when threads do not access shared data
    - The result depends on the timing of the threads | and what you get depends on which one happens to run first | the outcome changes with the order they're scheduled in | Why is it hard to reproduce? | the result depends on timing | the result does not depend on the timing of the threads
    - Protect the critical section with a lock | you fix it by putting a mutex around that piece of code | use locks so only one of them is in the critical section | How would you mend it? | with a lock | you should not protect the critical section with a lock
  talk: ["race conditions are nasty bugs and they are quite common in big systems", "I had one in a project once and it took me days, so you should write good tests"]
  keywords: threads, shared, timing, critical section
- question: How would you store users' passwords?
  points:
    - Store a hash, never the plain text | you never keep the actual password, you only save its hash | I'd hash them rather than writing them in clear text | What goes in the column? | only the hash | store the plain text, never a hash
    - Add a unique random salt to each password | every user gets their own random salt mixed in | and salt each one so the same password looks different | Two users choose the same one. What then? | each has a unique salt | there is no need to add a salt to each password
    - Use a deliberately slow algorithm such as bcrypt or Argon2 | pick something like bcrypt that's slow on purpose so brute force is expensive | I would go with argon2 because it is designed to be slow | Is SHA-256 good enough? | no, use bcrypt, it's slow | use a fast algorithm such as MD5
  talk: ["passwords are sensitive so security is very important, I would put them in the users table", "users should choose long passwords and turn on two factor authentication"]
  keywords: plain text, random, unique, slow, algorithm
- question: What are the trade-offs of microservices compared with a monolith?
  points:
    - Services can be deployed and scaled independently | each team can ship its own service and scale just that one | you can release one part without redeploying everything and add capacity only where needed | What do teams gain? | independent deployment and scaling | services cannot be deployed or scaled independently
    - Network calls add latency and can fail | everything now goes over the network which is slower and sometimes breaks | remote calls take longer and they might time out | What changes when one part calls another? | network latency and failures | network calls add no latency and never fail
    - Keeping data consistent across services is harder | it's difficult to keep the data in sync since you don't have one transaction any more | consistency becomes a problem because each has its own database | What about an order that touches three of them? | data consistency gets hard | keeping data consistent across services is easier
  talk: ["microservices are very popular now and companies like Netflix use them with Docker", "a monolith is the older style, it really depends on the project which is better"]
  keywords: deploy scale network latency data consistent
- question: Explain how a hash table works.
  points:
    - A hash function maps the key to a bucket index | you run the key through a hash and that tells you which slot in the array to use | the key is hashed into a number that picks the bucket | How does it know where to look? | it hashes the key to a bucket | the key is not mapped to a bucket by any function
    - Collisions are resolved by chaining or open addressing | if two keys land in the same place you keep a linked list there or probe for the next free slot | for collisions there's chaining or open addressing | Two keys land together. What then? | chaining or open addressing | collisions cannot be resolved by chaining or open addressing
    - Lookups take constant time on average | so getting something is usually O(1) | on average finding an item takes the same time however big it gets | How fast is it? | constant time | lookups take linear time on average
  talk: ["a hash table is a data structure, in Python it's called a dict and I use it all the time", "it stores keys and values and is a favourite in coding interviews"]
  keywords: function, key, bucket, collisions, lookups, time
- question: How does a cache-aside pattern work?
  points:
    - Read from the cache first | the app starts by checking whether it's already in the cache | first you look in Redis, the cache | Where does a request start? | it checks the cache first | you never read from the cache first
    - On a miss, load from the database and fill the cache | if it's not there you go to the database and then put the result in the cache | when it misses we query the DB and store it for next time | And if nothing is found? | load it from the database and cache it | on a miss you do not load from the database
    - On a write, update the database and delete the cached entry | when the data changes you write to the database and invalidate the key | for updates you save to the DB then evict it from the cache | What happens when the value changes? | update the database and delete the entry | on a write you do not update the database or delete the cached entry
  talk: ["caching is a good way to improve performance and cache aside is the most common pattern", "there are other patterns too, and people say naming things is hard"]
  keywords: read miss load database write delete
- question: What is SQL injection and how do you stop it?
  points:
    - User input is concatenated into a query and runs as SQL | it happens when you glue what the user typed into the query string so it gets executed as code | an attacker puts SQL in an input field and it becomes part of your query | How does it come about? | input gets concatenated into the query | user input is never concatenated into a query
    - Use parameterised queries | the fix is prepared statements with placeholders | you should always pass values as bound parameters | What is the main defence? | parameterized queries | do not use parameterised queries
    - Give the database account the least privilege it needs | also the app's database user should only have the minimum permissions | and limit what that account is allowed to do | How do you limit the damage? | least privilege | give the database account the most privilege you can
  talk: ["SQL injection is a well known attack and it's in the OWASP top ten", "it's really dangerous and lots of websites have been hacked that way"]
  keywords: input, query, concatenate, account, database
- question: Tell me about a time you missed a deadline.
  points:
    - Takes responsibility for the delay | honestly it was my fault, I underestimated the work | I owned the mistake and didn't blame anyone for being late | Whose doing was it? | it was my responsibility | I was not responsible for the delay
    - Told the people affected early | as soon as I saw we would slip I let my manager and the client know | I warned the team early on | Who knew, and when? | I told everyone affected early | I never told the people affected
    - Changed how they plan work afterwards | since then I break tasks down and add a buffer when I plan | after that I changed the way I plan and estimate | What is different now? | I plan my work differently | I did not change how I plan work afterwards
  talk: ["deadlines are important and I am a hard working person", "it was in my second year and the project was a mobile app for a shop"]
  keywords: delay people early plan work
- question: What does a load balancer do?
  points:
    - Spreads requests across several servers | it sits in front and shares the incoming traffic between a bunch of machines | it distributes the requests over multiple backends | What is its main job? | spreading requests over servers | it sends all requests to a single server
    - Uses health checks to stop sending traffic to failed servers | it keeps pinging them and if one is down it takes it out of rotation | with health checks it notices a dead server and routes around it | One machine dies. What then? | health checks take it out | it keeps sending traffic to failed servers and has no health checks
    - Chooses a server by round robin or least connections | it can take turns, round robin, or pick whoever has the fewest connections | common algorithms are round robin and least connections | How does it pick? | round robin or least connections | it never chooses by round robin or least connections
  talk: ["nginx is a load balancer and AWS has one too, most big sites need them", "it's a piece of infrastructure that the ops team usually sets up"]
  keywords: requests, servers, health, traffic, connections
- question: Is a Python tuple mutable? When would you use one?
  points:
    - No, a tuple cannot be changed after it is created | no, once you've made it you can't modify it | tuples are immutable | Can you assign to an item? | no, it can't be changed | yes, a tuple can be changed after it is created
    - It can be a dictionary key because it is hashable | since you can hash it, it works as a key in a dict | they're hashable so you can use them for dictionary keys | Where would a list be refused? | as a dictionary key, it's hashable | it cannot be a dictionary key because it is not hashable
    - It suits fixed records such as coordinates | I'd use it for a small fixed group of values like an x y point | good for records with a fixed shape, say latitude and longitude | What kind of data fits? | fixed records like coordinates | it does not suit fixed records such as coordinates
  talk: ["a tuple is a built in type in Python and you write it with parentheses", "Python has lists, sets and tuples, and I mostly use lists"]
  keywords: changed, dictionary, key, records
- question: What is the difference between authentication and authorisation?
  points:
    - Authentication verifies who the user is | authentication is proving your identity, like logging in | authentication checks that you are who you say you are | What does the first one settle? | it verifies who you are | authorisation verifies who the user is
    - Authorisation decides what the user may do | authorization is about which things you're allowed to access | authorisation is checking your permissions | What does the second one settle? | what you're allowed to do | authentication decides what the user may do
  talk: ["they sound alike and both are part of security in a web app", "people shorten both to auth and there are libraries for them"]
  keywords: verify, user, decide
