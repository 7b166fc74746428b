/*M!999999\- enable the sandbox mode */ 

/*!40101 SET @OLD_CHARACTER_SET_CLIENT=@@CHARACTER_SET_CLIENT */;
/*!40101 SET @OLD_CHARACTER_SET_RESULTS=@@CHARACTER_SET_RESULTS */;
/*!40101 SET @OLD_COLLATION_CONNECTION=@@COLLATION_CONNECTION */;
/*!40101 SET NAMES utf8mb4 */;
/*!40103 SET @OLD_TIME_ZONE=@@TIME_ZONE */;
/*!40103 SET TIME_ZONE='+00:00' */;
/*!40014 SET @OLD_UNIQUE_CHECKS=@@UNIQUE_CHECKS, UNIQUE_CHECKS=0 */;
/*!40014 SET @OLD_FOREIGN_KEY_CHECKS=@@FOREIGN_KEY_CHECKS, FOREIGN_KEY_CHECKS=0 */;
/*!40101 SET @OLD_SQL_MODE=@@SQL_MODE, SQL_MODE='NO_AUTO_VALUE_ON_ZERO' */;
/*!40111 SET @OLD_SQL_NOTES=@@SQL_NOTES, SQL_NOTES=0 */;
DROP TABLE IF EXISTS `mock_interview_bank`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `mock_interview_bank` (
  `id` varchar(191) NOT NULL,
  `title` text NOT NULL,
  `language` varchar(8) NOT NULL,
  `practice` tinyint(1) NOT NULL,
  `question_count` int(11) NOT NULL,
  `topics` longtext NOT NULL CHECK (json_valid(`topics`)),
  `difficulties` longtext NOT NULL CHECK (json_valid(`difficulties`)),
  `digest` varchar(64) NOT NULL,
  `source` mediumtext DEFAULT NULL,
  `updated_at` datetime(6) NOT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

/*!40000 ALTER TABLE `mock_interview_bank` DISABLE KEYS */;
INSERT INTO `mock_interview_bank` VALUES
('basics','basics','zh',0,3,'[\"基础\"]','[]','59e761b8e8e62accab1c83a9659741d76518d4662eea9578c8e6ab3def33c692',NULL,'2027-01-09 13:11:55.185146'),
('behavioural','行为面试','zh',1,23,'[\"求职动机\",\"学习与成长\",\"团队协作\",\"执行与抗压\",\"判断与担当\"]','[\"junior\",\"middle\",\"senior\"]','36cded0679554c3398e82ffcd907626cbd20e911d27dde75f398ee0f0a1f2b99',NULL,'2027-01-09 13:11:53.044051'),
('networking','Networking 网络 🌐','en',1,2,'[\"Networking\"]','[]','3d8f17fb601cab94e26ea6f2a5c811ec780b204c09d6e1ec3a9a3294872b8c23','{\"\":{\"title\":[\"16440281d6\",\"16440281d6\"],\"language\":[\"50eac10e79\",\"50eac10e79\"],\"practice\":[\"fcbcf16590\",\"fcbcf16590\"]},\"q-a6e0b9e5dba8\":{\"question\":[\"5cee1829c7\",\"5cee1829c7\"],\"topic\":[\"16440281d6\",\"16440281d6\"],\"difficulty\":[\"74234e98af\",\"74234e98af\"],\"answer\":[\"d2d25fc947\",\"d2d25fc947\"],\"key_points\":[\"4f53cda18c\",\"c41aef4b49\"],\"terms\":[\"4f53cda18c\",\"63f9b2fe88\"]},\"q-c495a594bd73\":{\"question\":[\"9d03b48c94\",\"9d03b48c94\"],\"topic\":[\"16440281d6\",\"16440281d6\"],\"difficulty\":[\"74234e98af\",\"74234e98af\"],\"answer\":[\"d5a9b40eb4\",\"d5a9b40eb4\"],\"key_points\":[\"4f53cda18c\",\"00454b916e\"],\"terms\":[\"4f53cda18c\",\"a673fc0ca6\"]}}','2027-01-09 13:12:00.240406'),
('python','Python（本校版）','zh',1,2,'[\"语言基础\"]','[\"junior\"]','830db261c7e88fb012e2eeadacf3ae4b6f28c58c7bead31893cd68e8faa30702',NULL,'2027-01-09 13:12:00.289621');
/*!40000 ALTER TABLE `mock_interview_bank` ENABLE KEYS */;
DROP TABLE IF EXISTS `mock_interview_bank_question`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `mock_interview_bank_question` (
  `bank_id` varchar(191) NOT NULL,
  `position` int(11) NOT NULL,
  `content` mediumtext NOT NULL,
  PRIMARY KEY (`bank_id`,`position`),
  CONSTRAINT `mock_interview_bank_question_ibfk_1` FOREIGN KEY (`bank_id`) REFERENCES `mock_interview_bank` (`id`) ON DELETE CASCADE
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

/*!40000 ALTER TABLE `mock_interview_bank_question` DISABLE KEYS */;
INSERT INTO `mock_interview_bank_question` VALUES
('basics',0,'{\"id\":\"q-4cceb856c488\",\"question\":\"进程和线程有什么区别？\",\"topic\":\"基础\",\"difficulty\":null,\"answer\":\"\",\"terms\":[\"进程\",\"线程\",\"资源分配\",\"单位\",\"同一\",\"共享内存\"],\"keyPoints\":[{\"text\":\"进程是资源分配的基本单位\",\"weight\":1.0,\"followUp\":\"操作系统把内存和文件交给谁来管？\"},{\"text\":\"同一进程内的线程共享内存\",\"weight\":1.0,\"followUp\":\"它们之间要传递数据，可以怎么做？\"}]}'),
('basics',1,'{\"id\":\"q-510dbbedc658\",\"question\":\"索引为什么能加快查询？\",\"topic\":\"基础\",\"difficulty\":null,\"answer\":\"\",\"terms\":[\"索引\",\"加快\",\"查询\",\"数据\",\"按键\",\"扫描\",\"全表\",\"层数\",\"读盘\",\"次数\"],\"keyPoints\":[{\"text\":\"索引把数据按键排好序，不必扫描全表\",\"weight\":1.0,\"followUp\":\"没有它的时候，数据库是怎么找一行记录的？\"},{\"text\":\"树的层数少，读盘次数也少\",\"weight\":1.0,\"followUp\":\"从硬件开销的角度看，还有什么好处？\"}]}'),
('basics',2,'{\"id\":\"q-c2f6e1f36529\",\"question\":\"TCP 怎样保证可靠传输？\",\"topic\":\"基础\",\"difficulty\":null,\"answer\":\"\",\"terms\":[\"TCP\",\"可靠\",\"传输\",\"丢失\",\"报文\",\"超时\",\"重传\",\"滑动\",\"窗口\",\"流量\"],\"keyPoints\":[{\"text\":\"丢失的报文会超时重传\",\"weight\":1.0,\"followUp\":\"如果数据一直没有到达，会发生什么？\"},{\"text\":\"接收方用滑动窗口控制流量\",\"weight\":1.0,\"followUp\":\"对方处理不过来的时候怎么办？\"}]}'),
('behavioural',0,'{\"id\":\"why-this-job\",\"question\":\"你为什么想应聘这个岗位？\",\"topic\":\"求职动机\",\"difficulty\":\"junior\",\"answer\":\"我了解过公司的业务和产品，对这个方向感兴趣。我的技能和项目经验符合岗位的要求。这份工作符合我长期的职业发展规划。回答时要说出具体的产品和自己的具体经历。\",\"terms\":[\"岗位\",\"业务\",\"职业规划\",\"匹配\"],\"keyPoints\":[{\"text\":\"我了解过公司的业务和产品，对这个方向感兴趣\",\"weight\":2.0,\"followUp\":\"同类的机会很多，我们这里有什么吸引你？\"},{\"text\":\"我的技能和项目经验符合岗位的要求\",\"weight\":2.0,\"followUp\":\"我们为什么应该选你？\"},{\"text\":\"这份工作符合我长期的职业发展规划\",\"weight\":1.0,\"followUp\":\"往后看几年，这个选择对你意味着什么？\"}]}'),
('behavioural',1,'{\"id\":\"career-plan\",\"question\":\"未来三到五年，你有什么职业规划？\",\"topic\":\"求职动机\",\"difficulty\":\"junior\",\"answer\":\"短期先熟悉业务、打好基础，能独立完成工作。长期在一个方向上深入，成为能负责项目的骨干。我会通过做项目和持续学习来实现目标。\",\"terms\":[\"职业规划\",\"短期目标\",\"长期目标\",\"独当一面\"],\"keyPoints\":[{\"text\":\"短期先熟悉业务、打好基础，能独立完成工作\",\"weight\":2.0,\"followUp\":\"入职的头一年，你想做到什么程度？\"},{\"text\":\"长期在一个方向上深入，成为能负责项目的骨干\",\"weight\":2.0,\"followUp\":\"五年以后，你希望自己在团队里是什么角色？\"},{\"text\":\"我会通过做项目和持续学习来实现目标\",\"weight\":1.0,\"followUp\":\"这个规划，你打算怎么一步步做到？\"}]}'),
('behavioural',2,'{\"id\":\"weakness\",\"question\":\"你觉得自己有什么不足？你是怎么对待它的？\",\"topic\":\"求职动机\",\"difficulty\":\"junior\",\"answer\":\"这个缺点曾经影响过我的工作或学习。我已经采取了具体的方法来改进，并且坚持练习。现在比以前有了明显的进步。要说一个真实的缺点，不要把优点包装成缺点。\",\"terms\":[\"缺点\",\"不足\",\"改进\",\"反馈\"],\"keyPoints\":[{\"text\":\"这个缺点曾经影响过我的工作或学习\",\"weight\":1.0,\"followUp\":\"你是从哪件事上意识到它的？\"},{\"text\":\"我已经采取了具体的方法来改进，并且坚持练习\",\"weight\":2.0,\"followUp\":\"针对这个不足，你做了些什么？\"},{\"text\":\"现在比以前有了明显的进步\",\"weight\":2.0,\"followUp\":\"这个不足，到今天怎么样了？\"}]}'),
('behavioural',3,'{\"id\":\"learn-fast\",\"question\":\"工作需要用一项你完全没接触过的技术，你会怎么快速上手？\",\"topic\":\"学习与成长\",\"difficulty\":\"junior\",\"answer\":\"先看官方文档和教程，了解核心概念。动手写一个小例子，在实践中学习。遇到解决不了的问题，向有经验的人请教。\",\"terms\":[\"官方文档\",\"示例\",\"实践\",\"总结\"],\"keyPoints\":[{\"text\":\"先看官方文档和教程，了解核心概念\",\"weight\":2.0,\"followUp\":\"第一天，你会从哪里入手？\"},{\"text\":\"动手写一个小例子，在实践中学习\",\"weight\":2.0,\"followUp\":\"你怎么确认自己是真的会用了？\"},{\"text\":\"遇到解决不了的问题，向有经验的人请教\",\"weight\":1.0,\"followUp\":\"中途卡住了怎么办？\"}]}'),
('behavioural',4,'{\"id\":\"criticism\",\"question\":\"你的工作被导师或者同事当面批评了，你会怎么做？\",\"topic\":\"学习与成长\",\"difficulty\":\"junior\",\"answer\":\"先冷静听完，对事不对人，不急着辩解。问清楚具体的问题和对方的期望。有道理的地方马上改正，并反馈结果。有不同看法时，拿事实平和地沟通。\",\"terms\":[\"批评\",\"反馈\",\"代码评审\",\"改进\"],\"keyPoints\":[{\"text\":\"先冷静听完，对事不对人，不急着辩解\",\"weight\":2.0,\"followUp\":\"听到的那一刻，你的第一反应是什么？\"},{\"text\":\"问清楚具体的问题和对方的期望\",\"weight\":1.0,\"followUp\":\"如果对方只说了一句做得不好，你会怎么办？\"},{\"text\":\"有道理的地方马上改正，并反馈结果\",\"weight\":2.0,\"followUp\":\"谈完之后，你会做什么？\"}]}'),
('behavioural',5,'{\"id\":\"failure\",\"question\":\"讲一次你失败的经历。原因是什么，后来你有什么改变？\",\"topic\":\"学习与成长\",\"difficulty\":\"middle\",\"answer\":\"当时我负责的任务没有达到预期的目标。复盘后发现，主要原因是我自己考虑和准备不足。我吸取教训改变了做法，之后没有再犯。按背景、行动、结果来讲一件真事，不要把责任都推给别人。\",\"terms\":[\"失败\",\"复盘\",\"责任\",\"教训\"],\"keyPoints\":[{\"text\":\"当时我负责的任务没有达到预期的目标\",\"weight\":1.0,\"followUp\":\"那件事原本要做成什么样，最后怎么样了？\"},{\"text\":\"复盘后发现，主要原因是我自己考虑和准备不足\",\"weight\":2.0,\"followUp\":\"回头看，问题出在哪儿，哪一部分和你有关？\"},{\"text\":\"我吸取教训改变了做法，之后没有再犯\",\"weight\":2.0,\"followUp\":\"后来再碰到类似的事，情况怎么样？\"}]}'),
('behavioural',6,'{\"id\":\"mentoring\",\"question\":\"让你带一个新人，你会怎么帮他尽快独立工作？\",\"topic\":\"学习与成长\",\"difficulty\":\"senior\",\"answer\":\"先了解他的基础，一起制定成长目标和计划。从简单的任务开始，逐步增加难度并放手。定期沟通和评审，及时给出具体的反馈。遇到问题时引导他思考，不直接替他做。\",\"terms\":[\"新人\",\"导师\",\"代码评审\",\"反馈\",\"成长\"],\"keyPoints\":[{\"text\":\"先了解他的基础，一起制定成长目标和计划\",\"weight\":1.0,\"followUp\":\"他来的第一周，你会先做什么？\"},{\"text\":\"从简单的任务开始，逐步增加难度并放手\",\"weight\":2.0,\"followUp\":\"你会怎么给他派活？\"},{\"text\":\"定期沟通和评审，及时给出具体的反馈\",\"weight\":2.0,\"followUp\":\"过程中，他怎么知道自己做得好不好？\"},{\"text\":\"遇到问题时引导他思考，不直接替他做\",\"weight\":1.0,\"followUp\":\"他拿着一个你一眼就能看出答案的错误来找你，你会怎么办？\"}]}'),
('behavioural',7,'{\"id\":\"ask-for-help\",\"question\":\"一个问题卡了你大半天，还是没有头绪，你会怎么办？\",\"topic\":\"团队协作\",\"difficulty\":\"junior\",\"answer\":\"先自己查资料和排查，但设定一个时间限度。整理好问题和已经尝试的办法，再向同事请教。如果影响进度，及时告诉负责人。\",\"terms\":[\"求助\",\"排查\",\"进度\",\"请教\"],\"keyPoints\":[{\"text\":\"先自己查资料和排查，但设定一个时间限度\",\"weight\":1.0,\"followUp\":\"你怎么把握独立钻研的分寸？\"},{\"text\":\"整理好问题和已经尝试的办法，再向同事请教\",\"weight\":2.0,\"followUp\":\"要借助别人的话，你会怎么开口，事先准备什么？\"},{\"text\":\"如果影响进度，及时告诉负责人\",\"weight\":1.0,\"followUp\":\"这件事原定今天就要交，你还会做什么？\"}]}'),
('behavioural',8,'{\"id\":\"teammate-behind\",\"question\":\"小组合作时，有个成员总是不能按时完成任务，你会怎么处理？\",\"topic\":\"团队协作\",\"difficulty\":\"junior\",\"answer\":\"先私下和他沟通，了解原因和困难。提供帮助或者调整分工，约定明确的时间点。仍然没有改善，再向负责人反映。\",\"terms\":[\"分工\",\"进度\",\"沟通\",\"小组\"],\"keyPoints\":[{\"text\":\"先私下和他沟通，了解原因和困难\",\"weight\":2.0,\"followUp\":\"你的第一步是什么，会选在什么场合？\"},{\"text\":\"提供帮助或者调整分工，约定明确的时间点\",\"weight\":2.0,\"followUp\":\"如果他确实是力不从心，你会怎么办？\"},{\"text\":\"仍然没有改善，再向负责人反映\",\"weight\":1.0,\"followUp\":\"如果你能想的办法都试过了，他还是老样子，怎么办？\"}]}'),
('behavioural',9,'{\"id\":\"disagreement\",\"question\":\"你和同事在方案上有分歧，谁也说服不了谁，你会怎么办？\",\"topic\":\"团队协作\",\"difficulty\":\"middle\",\"answer\":\"先听对方的理由，弄清分歧在哪里。围绕共同目标，用数据或者实验比较两个方案。仍然无法一致，就请负责人来决策。决定之后，即使不是我的方案也全力执行。\",\"terms\":[\"分歧\",\"技术方案\",\"数据\",\"共识\"],\"keyPoints\":[{\"text\":\"先听对方的理由，弄清分歧在哪里\",\"weight\":2.0,\"followUp\":\"继续讲自己的观点之前，你会做什么？\"},{\"text\":\"围绕共同目标，用数据或者实验比较两个方案\",\"weight\":2.0,\"followUp\":\"怎么让讨论不停留在个人喜好上？\"},{\"text\":\"仍然无法一致，就请负责人来决策\",\"weight\":1.0,\"followUp\":\"如果时间不等人，你们还僵持着，怎么办？\"},{\"text\":\"决定之后，即使不是我的方案也全力执行\",\"weight\":1.0,\"followUp\":\"假如最后你输了这场争论，你会怎么做？\"}]}'),
('behavioural',10,'{\"id\":\"explain-to-outsiders\",\"question\":\"你要向不懂技术的同事解释一个复杂的技术问题，会怎么讲？\",\"topic\":\"团队协作\",\"difficulty\":\"middle\",\"answer\":\"从对方关心的业务影响出发，先说结论。少用术语，用生活中的比喻或者画图来说明。通过提问或者请对方复述，确认他理解了。\",\"terms\":[\"沟通\",\"类比\",\"术语\",\"业务影响\"],\"keyPoints\":[{\"text\":\"从对方关心的业务影响出发，先说结论\",\"weight\":2.0,\"followUp\":\"你的第一句话会讲什么？\"},{\"text\":\"少用术语，用生活中的比喻或者画图来说明\",\"weight\":2.0,\"followUp\":\"绕不开的原理，怎么让人听得进去？\"},{\"text\":\"通过提问或者请对方复述，确认他理解了\",\"weight\":1.0,\"followUp\":\"讲完以后，你怎么知道有没有效果？\"}]}'),
('behavioural',11,'{\"id\":\"cross-team\",\"question\":\"你的项目依赖另一个团队，但他们总说没有时间。你会怎么推动？\",\"topic\":\"团队协作\",\"difficulty\":\"senior\",\"answer\":\"了解对方的目标和难处，找到双方共同的利益。缩小需求或者主动分担工作，降低对方的成本。明确负责人和时间点，并定期跟进。协调不了就请双方上级对齐优先级。\",\"terms\":[\"跨团队\",\"优先级\",\"共同目标\",\"里程碑\",\"升级\"],\"keyPoints\":[{\"text\":\"了解对方的目标和难处，找到双方共同的利益\",\"weight\":2.0,\"followUp\":\"他们不归你管，凭什么愿意帮你？\"},{\"text\":\"缩小需求或者主动分担工作，降低对方的成本\",\"weight\":1.0,\"followUp\":\"如果他们是真的缺人手，你会怎么办？\"},{\"text\":\"明确负责人和时间点，并定期跟进\",\"weight\":1.0,\"followUp\":\"假如他们口头答应了，你怎么保证落实？\"},{\"text\":\"协调不了就请双方上级对齐优先级\",\"weight\":2.0,\"followUp\":\"如果在你这个层面怎么都谈不拢，怎么办？\"}]}'),
('behavioural',12,'{\"id\":\"low-performer\",\"question\":\"你带的团队里，有人连续几个月表现不好，你会怎么处理？\",\"topic\":\"团队协作\",\"difficulty\":\"senior\",\"answer\":\"单独谈话，用具体的事实指出差距。了解原因是能力、意愿还是个人困难。一起制定有期限的改进计划，并提供支持。到期仍然没有改善，就考虑调岗或者劝退。\",\"terms\":[\"绩效\",\"一对一\",\"改进计划\",\"反馈\"],\"keyPoints\":[{\"text\":\"单独谈话，用具体的事实指出差距\",\"weight\":2.0,\"followUp\":\"你会怎么让他意识到这件事？\"},{\"text\":\"了解原因是能力、意愿还是个人困难\",\"weight\":2.0,\"followUp\":\"想办法之前，你需要先弄明白什么？\"},{\"text\":\"一起制定有期限的改进计划，并提供支持\",\"weight\":2.0,\"followUp\":\"接下来的一两个月，你会怎么安排他？\"},{\"text\":\"到期仍然没有改善，就考虑调岗或者劝退\",\"weight\":1.0,\"followUp\":\"如果你做了很多努力都不见效，怎么办？\"}]}'),
('behavioural',13,'{\"id\":\"priorities\",\"question\":\"手上同时有好几件事，时间又不够，你会怎么安排？\",\"topic\":\"执行与抗压\",\"difficulty\":\"junior\",\"answer\":\"按照重要和紧急程度排出优先级。把任务拆小，列出计划逐个完成。做不完的提前和相关的人沟通，调整时间。\",\"terms\":[\"优先级\",\"重要\",\"紧急\",\"截止时间\"],\"keyPoints\":[{\"text\":\"按照重要和紧急程度排出优先级\",\"weight\":2.0,\"followUp\":\"你根据什么决定先做哪一件？\"},{\"text\":\"把任务拆小，列出计划逐个完成\",\"weight\":1.0,\"followUp\":\"具体到每一件事，你怎么推进？\"},{\"text\":\"做不完的提前和相关的人沟通，调整时间\",\"weight\":2.0,\"followUp\":\"怎么算都有一件来不及，怎么办？\"}]}'),
('behavioural',14,'{\"id\":\"pressure\",\"question\":\"压力很大的时候，你一般怎么应对？\",\"topic\":\"执行与抗压\",\"difficulty\":\"junior\",\"answer\":\"分析压力的来源，把问题拆开一步步解决。通过运动和休息来调整状态。扛不住时主动找同事或朋友沟通求助。\",\"terms\":[\"压力\",\"情绪\",\"运动\",\"拆解\"],\"keyPoints\":[{\"text\":\"分析压力的来源，把问题拆开一步步解决\",\"weight\":2.0,\"followUp\":\"对那件让你焦虑的事情本身，你会怎么下手？\"},{\"text\":\"通过运动和休息来调整状态\",\"weight\":1.0,\"followUp\":\"工作之外，你怎么让自己缓过来？\"},{\"text\":\"扛不住时主动找同事或朋友沟通求助\",\"weight\":1.0,\"followUp\":\"如果光靠自己调节不过来，你会怎么办？\"}]}'),
('behavioural',15,'{\"id\":\"missed-deadline\",\"question\":\"离上线还有三天，你发现自己的任务肯定做不完了，怎么办？\",\"topic\":\"执行与抗压\",\"difficulty\":\"middle\",\"answer\":\"第一时间把风险告诉负责人，不隐瞒。重新评估剩余的工作量和需要的时间。提出方案，先保证核心功能，其余的延后或者请人支援。\",\"terms\":[\"延期\",\"风险\",\"范围\",\"核心功能\",\"复盘\"],\"keyPoints\":[{\"text\":\"第一时间把风险告诉负责人，不隐瞒\",\"weight\":2.0,\"followUp\":\"意识到这一点以后，你最先做什么？\"},{\"text\":\"重新评估剩余的工作量和需要的时间\",\"weight\":1.0,\"followUp\":\"别人问你到底还差多少，你怎么给出靠谱的回答？\"},{\"text\":\"提出方案，先保证核心功能，其余的延后或者请人支援\",\"weight\":2.0,\"followUp\":\"如果日期不能动，你有什么建议？\"}]}'),
('behavioural',16,'{\"id\":\"changing-requirements\",\"question\":\"开发到一半，产品经理提出要大改需求，你会怎么处理？\",\"topic\":\"执行与抗压\",\"difficulty\":\"middle\",\"answer\":\"先了解变更的原因和想达到的目的。评估对工作量和上线时间的影响。一起商量优先级，调整排期或者分期实现。把确认的结论记录下来，同步给相关的人。\",\"terms\":[\"需求变更\",\"产品经理\",\"影响评估\",\"排期\"],\"keyPoints\":[{\"text\":\"先了解变更的原因和想达到的目的\",\"weight\":1.0,\"followUp\":\"答应或者拒绝之前，你会问他什么？\"},{\"text\":\"评估对工作量和上线时间的影响\",\"weight\":2.0,\"followUp\":\"作为开发，你需要给出什么信息，大家才好做决定？\"},{\"text\":\"一起商量优先级，调整排期或者分期实现\",\"weight\":2.0,\"followUp\":\"他既想全都要，又不想晚交付，怎么办？\"},{\"text\":\"把确认的结论记录下来，同步给相关的人\",\"weight\":1.0,\"followUp\":\"谈妥之后，怎么避免以后扯皮？\"}]}'),
('behavioural',17,'{\"id\":\"own-incident\",\"question\":\"你提交的代码造成了线上故障，你会怎么做？\",\"topic\":\"执行与抗压\",\"difficulty\":\"middle\",\"answer\":\"先回滚或者降级，尽快恢复服务。马上通知负责人和团队，主动承担责任。恢复后查明根本原因并修复。复盘并补上测试和监控，防止再次发生。\",\"terms\":[\"线上故障\",\"回滚\",\"止损\",\"根因\",\"复盘\"],\"keyPoints\":[{\"text\":\"先回滚或者降级，尽快恢复服务\",\"weight\":2.0,\"followUp\":\"用户正在受影响，头几分钟你做什么？\"},{\"text\":\"马上通知负责人和团队，主动承担责任\",\"weight\":2.0,\"followUp\":\"这时还没有人知道是你的改动引起的，你会怎么做？\"},{\"text\":\"恢复后查明根本原因并修复\",\"weight\":1.0,\"followUp\":\"等线上的局面稳住了，你接着做什么？\"},{\"text\":\"复盘并补上测试和监控，防止再次发生\",\"weight\":1.0,\"followUp\":\"这件事最后应该给团队留下什么？\"}]}'),
('behavioural',18,'{\"id\":\"vague-task\",\"question\":\"领导交给你一个很模糊的任务，只有一句话，你会怎么开展？\",\"topic\":\"执行与抗压\",\"difficulty\":\"middle\",\"answer\":\"主动问清楚背景、目标和验收标准。调研后拆解任务，拿出初步方案请他确认。分阶段交付，定期汇报并及时调整。\",\"terms\":[\"目标\",\"验收标准\",\"拆解\",\"里程碑\"],\"keyPoints\":[{\"text\":\"主动问清楚背景、目标和验收标准\",\"weight\":2.0,\"followUp\":\"开工之前，你需要知道些什么？\"},{\"text\":\"调研后拆解任务，拿出初步方案请他确认\",\"weight\":2.0,\"followUp\":\"如果领导自己也没想清楚，你会怎么办？\"},{\"text\":\"分阶段交付，定期汇报并及时调整\",\"weight\":1.0,\"followUp\":\"怎么避免埋头做了一个月，才发现方向不对？\"}]}'),
('behavioural',19,'{\"id\":\"tech-debt\",\"question\":\"系统的技术债越来越重，业务方却只想要新功能，你会怎么争取和推进？\",\"topic\":\"判断与担当\",\"difficulty\":\"senior\",\"answer\":\"用故障和交付效率的数据，说明技术债对业务的影响。优先处理风险最高、收益最大的部分。把重构拆成小步，跟着日常迭代逐步完成。\",\"terms\":[\"技术债\",\"重构\",\"故障率\",\"迭代\",\"收益\"],\"keyPoints\":[{\"text\":\"用故障和交付效率的数据，说明技术债对业务的影响\",\"weight\":2.0,\"followUp\":\"他们不关心代码好不好看，你拿什么打动他们？\"},{\"text\":\"优先处理风险最高、收益最大的部分\",\"weight\":1.0,\"followUp\":\"问题那么多，从哪儿开始？\"},{\"text\":\"把重构拆成小步，跟着日常迭代逐步完成\",\"weight\":2.0,\"followUp\":\"不可能停下来三个月专门做这件事，你怎么安排？\"}]}'),
('behavioural',20,'{\"id\":\"uncertain-decision\",\"question\":\"信息不全，时间又紧，你必须做一个重要的决定。你会怎么做？\",\"topic\":\"判断与担当\",\"difficulty\":\"senior\",\"answer\":\"快速收集最关键的信息，听取了解情况的人的意见。比较各个选项的风险，看最坏的结果能否承受。先小范围试点，并准备好回退方案。\",\"terms\":[\"决策\",\"风险\",\"可逆\",\"试点\",\"预案\"],\"keyPoints\":[{\"text\":\"快速收集最关键的信息，听取了解情况的人的意见\",\"weight\":1.0,\"followUp\":\"只剩半天，你会把它花在哪儿？\"},{\"text\":\"比较各个选项的风险，看最坏的结果能否承受\",\"weight\":2.0,\"followUp\":\"几条路都没有把握，你按什么来取舍？\"},{\"text\":\"先小范围试点，并准备好回退方案\",\"weight\":2.0,\"followUp\":\"万一选错了，怎么让损失小一点？\"}]}'),
('behavioural',21,'{\"id\":\"disagree-with-boss\",\"question\":\"你认为上级的一个决定是错的，会给项目带来风险，你会怎么做？\",\"topic\":\"判断与担当\",\"difficulty\":\"senior\",\"answer\":\"先了解他这样决定的背景和考虑。私下用事实和数据说明风险，并提出替代方案。如果他仍然坚持，就认真执行并做好预案。涉及违法或者安全底线的事例外，应该拒绝并向上反映。\",\"terms\":[\"上级\",\"风险\",\"替代方案\",\"执行\",\"底线\"],\"keyPoints\":[{\"text\":\"先了解他这样决定的背景和考虑\",\"weight\":1.0,\"followUp\":\"你怎么确定不是自己漏掉了什么？\"},{\"text\":\"私下用事实和数据说明风险，并提出替代方案\",\"weight\":2.0,\"followUp\":\"你会在什么场合、用什么方式表达？\"},{\"text\":\"如果他仍然坚持，就认真执行并做好预案\",\"weight\":2.0,\"followUp\":\"如果你提了意见，他还是不改主意，你会怎么做？\"}]}'),
('behavioural',22,'{\"id\":\"lead-project\",\"question\":\"让你负责一个多人参与、为期三个月的项目，你怎么保证它按时交付？\",\"topic\":\"判断与担当\",\"difficulty\":\"senior\",\"answer\":\"明确目标和范围，拆分成里程碑。按各人的特长分工，每项任务都有负责人。定期同步进度，及时解决阻碍。提前识别风险，预留缓冲时间。\",\"terms\":[\"里程碑\",\"分工\",\"风险\",\"同步\",\"复盘\"],\"keyPoints\":[{\"text\":\"明确目标和范围，拆分成里程碑\",\"weight\":2.0,\"followUp\":\"启动的时候，你最先要定下来什么？\"},{\"text\":\"按各人的特长分工，每项任务都有负责人\",\"weight\":2.0,\"followUp\":\"这么多事，怎么落到人头上？\"},{\"text\":\"定期同步进度，及时解决阻碍\",\"weight\":1.0,\"followUp\":\"做到一半，你怎么知道有没有跑偏？\"},{\"text\":\"提前识别风险，预留缓冲时间\",\"weight\":2.0,\"followUp\":\"计划总会有意外，你事先怎么准备？\"}]}'),
('networking',0,'{\"id\":\"q-a6e0b9e5dba8\",\"question\":\"What does DNS do?\",\"topic\":\"Networking\",\"difficulty\":null,\"answer\":\"It maps host names to IP addresses. Resolvers cache its answers.\",\"terms\":[\"DNS\",\"IP\",\"addresses\",\"Resolvers\",\"answers\"],\"keyPoints\":[{\"text\":\"DNS resolves a host name to an address\",\"weight\":2.0,\"followUp\":\"Is there another side to this?\"},{\"text\":\"Resolvers cache its answers\",\"weight\":1.0,\"followUp\":\"What would you add to that?\"}]}'),
('networking',1,'{\"id\":\"q-c495a594bd73\",\"question\":\"Why does TCP need a handshake?\",\"topic\":\"Networking\",\"difficulty\":null,\"answer\":\"Both sides agree on initial sequence numbers. It rejects duplicates of old connection requests.\",\"terms\":[\"TCP\",\"handshake\",\"initial\",\"sequence\",\"numbers\",\"duplicates\",\"connection\",\"requests\"],\"keyPoints\":[{\"text\":\"Both sides agree on initial sequence numbers\",\"weight\":1.0,\"followUp\":\"Is there another reason?\"},{\"text\":\"It rejects duplicates of old connection requests\",\"weight\":1.0,\"followUp\":\"Is there another side to this?\"}]}'),
('python',0,'{\"id\":\"list-tuple\",\"question\":\"列表和元组有什么区别？分别适合什么时候用？\",\"topic\":\"语言基础\",\"difficulty\":\"junior\",\"answer\":\"列表是可变的，元组创建后不能修改。元组可以哈希，能作为字典的键。固定结构的记录用元组，需要增删的数据用列表。元组能哈希的前提是里面的元素都能哈希。\",\"terms\":[\"列表\",\"元组\",\"可变\",\"不可变\",\"哈希\",\"字典\"],\"keyPoints\":[{\"text\":\"列表是可变的，元组创建后不能修改\",\"weight\":2.0,\"followUp\":\"想换掉其中的一个元素，两者的表现有什么不同？\"},{\"text\":\"元组可以哈希，能作为字典的键\",\"weight\":1.0,\"followUp\":\"想按一对坐标来查数据，该用哪个，为什么？\"},{\"text\":\"固定结构的记录用元组，需要增删的数据用列表\",\"weight\":1.0,\"followUp\":\"写代码的时候，你根据什么在两者之间选？\"}]}'),
('python',1,'{\"id\":\"is-equals\",\"question\":\"is 和双等号有什么区别？什么时候该用 is？\",\"topic\":\"语言基础\",\"difficulty\":\"junior\",\"answer\":\"is 判断两者是不是同一个对象。双等号比较两者的值是否相等。判断是否为 None 时应该用 is。\",\"terms\":[\"is\",\"None\",\"id\",\"身份\",\"双等号\"],\"keyPoints\":[{\"text\":\"is 判断两者是不是同一个对象\",\"weight\":2.0,\"followUp\":\"两个分别创建的空列表，用 is 去比，它看的是什么？\"},{\"text\":\"双等号比较两者的值是否相等\",\"weight\":2.0,\"followUp\":\"两个分别创建的空列表，用双等号去比，它看的是什么？\"},{\"text\":\"判断是否为 None 时应该用 is\",\"weight\":1.0,\"followUp\":\"日常代码里，哪种判断推荐写成 is？\"}]}');
/*!40000 ALTER TABLE `mock_interview_bank_question` ENABLE KEYS */;
DROP TABLE IF EXISTS `mock_interview_correction`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `mock_interview_correction` (
  `message_id` bigint(20) NOT NULL,
  `revision` int(11) NOT NULL,
  `previous` mediumtext NOT NULL,
  `author` varchar(191) NOT NULL,
  `created_at` datetime(6) NOT NULL,
  PRIMARY KEY (`message_id`,`revision`),
  CONSTRAINT `mock_interview_correction_ibfk_1` FOREIGN KEY (`message_id`) REFERENCES `mock_interview_message` (`id`) ON DELETE CASCADE
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

/*!40000 ALTER TABLE `mock_interview_correction` DISABLE KEYS */;
INSERT INTO `mock_interview_correction` VALUES
(70,0,'今天天气不错','owner','2027-01-09 13:12:08.609826');
/*!40000 ALTER TABLE `mock_interview_correction` ENABLE KEYS */;
DROP TABLE IF EXISTS `mock_interview_invitation`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `mock_interview_invitation` (
  `id` bigint(20) NOT NULL AUTO_INCREMENT,
  `bank_id` varchar(191) NOT NULL,
  `student_id` varchar(191) NOT NULL,
  `student_name` varchar(191) DEFAULT NULL,
  `group_name` varchar(191) DEFAULT NULL,
  `outline_id` bigint(20) NOT NULL,
  `attempts` int(11) NOT NULL,
  `deadline` datetime(6) NOT NULL,
  `revoked` tinyint(1) NOT NULL,
  `created_at` datetime(6) NOT NULL,
  PRIMARY KEY (`id`),
  KEY `ix_mock_interview_invitation_bank_id` (`bank_id`),
  KEY `ix_mock_interview_invitation_group_name` (`group_name`),
  KEY `ix_mock_interview_invitation_outline_id` (`outline_id`),
  CONSTRAINT `mock_interview_invitation_ibfk_1` FOREIGN KEY (`outline_id`) REFERENCES `mock_interview_outline` (`id`)
) ENGINE=InnoDB AUTO_INCREMENT=4 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

/*!40000 ALTER TABLE `mock_interview_invitation` DISABLE KEYS */;
INSERT INTO `mock_interview_invitation` VALUES
(1,'basics','2025001','李四','二班',1,2,'2099-01-01 00:00:00.000000',0,'2027-01-09 13:12:08.852060'),
(2,'basics','2025002','王五','二班',1,2,'2099-01-01 00:00:00.000000',0,'2027-01-09 13:12:08.852068'),
(3,'basics','2025003','赵六','二班',1,2,'2099-01-01 00:00:00.000000',1,'2027-01-09 13:12:08.852069');
/*!40000 ALTER TABLE `mock_interview_invitation` ENABLE KEYS */;
DROP TABLE IF EXISTS `mock_interview_mark`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `mock_interview_mark` (
  `message_id` bigint(20) NOT NULL,
  `revision` int(11) NOT NULL,
  `judge` varchar(191) NOT NULL,
  `findings` longtext NOT NULL CHECK (json_valid(`findings`)),
  `created_at` datetime(6) NOT NULL,
  PRIMARY KEY (`message_id`,`revision`),
  CONSTRAINT `mock_interview_mark_ibfk_1` FOREIGN KEY (`message_id`) REFERENCES `mock_interview_message` (`id`) ON DELETE CASCADE
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

/*!40000 ALTER TABLE `mock_interview_mark` DISABLE KEYS */;
INSERT INTO `mock_interview_mark` VALUES
(2,0,'offline','[[\"COVERED\",1,\"进程是资源分配的基本单位\"],[\"COVERED\",1,\"同一进程内的线程共享内存\"]]','2027-01-09 13:12:00.771835'),
(4,0,'offline','[[\"COVERED\",1,\"索引把数据按键排好序，不必扫描全表\"],[\"MISSED\",0,\"\"]]','2027-01-09 13:12:00.991458'),
(6,0,'offline','[[\"MISSED\",0,\"\"],[\"COVERED\",1,\"树的层数少，读盘次数也少\"]]','2027-01-09 13:12:01.142046'),
(8,0,'offline','[[\"COVERED\",1,\"丢失的报文会超时重传\"],[\"COVERED\",1,\"接收方用滑动窗口控制流量\"]]','2027-01-09 13:12:01.241305'),
(13,0,'offline','[[\"COVERED\",1,\"进程是资源分配的基本单位\"],[\"COVERED\",1,\"同一进程内的线程共享内存\"]]','2027-01-09 13:12:02.131558'),
(20,0,'offline','[[\"COVERED\",1,\"进程是资源分配的基本单位\"],[\"COVERED\",1,\"同一进程内的线程共享内存\"]]','2027-01-09 13:12:03.050159'),
(43,0,'offline','[[\"COVERED\",1,\"进程是资源分配的基本单位\"],[\"COVERED\",1,\"同一进程内的线程共享内存\"]]','2027-01-09 13:12:04.264588'),
(50,0,'offline','[[\"COVERED\",1,\"进程是资源分配的基本单位\"],[\"COVERED\",1,\"同一进程内的线程共享内存\"]]','2027-01-09 13:12:04.504274'),
(53,0,'offline','[[\"COVERED\",1,\"进程是资源分配的基本单位\"],[\"MISSED\",0,\"\"]]','2027-01-09 13:12:04.719811'),
(57,0,'offline','[[\"COVERED\",1,\"进程是资源分配的基本单位\"],[\"COVERED\",1,\"同一进程内的线程共享内存\"]]','2027-01-09 13:12:04.850030'),
(60,0,'offline','[[\"MISSED\",0,\"\"],[\"MISSED\",0,\"\"]]','2027-01-09 13:12:05.233289'),
(63,0,'offline','[[\"COVERED\",1,\"进程是资源分配的基本单位\"],[\"MISSED\",0,\"\"]]','2027-01-09 13:12:06.465551'),
(65,0,'offline','[[\"COVERED\",1,\"索引把数据按键排好序，不必扫描全表\"],[\"MISSED\",0,\"\"]]','2027-01-09 13:12:06.668981'),
(67,0,'offline','[[\"COVERED\",1,\"丢失的报文会超时重传\"],[\"COVERED\",1,\"接收方用滑动窗口控制流量\"]]','2027-01-09 13:12:06.753361'),
(70,0,'offline','[[\"MISSED\",0,\"\"],[\"MISSED\",0,\"\"]]','2027-01-09 13:12:07.783197'),
(70,1,'offline','[[\"COVERED\",1,\"进程是资源分配的基本单位\"],[\"COVERED\",1,\"同一进程内的线程共享内存\"]]','2027-01-09 13:12:08.737749'),
(72,0,'offline','[[\"COVERED\",1,\"索引把数据按键排好序，不必扫描全表\"],[\"COVERED\",1,\"树的层数少，读盘次数也少\"]]','2027-01-09 13:12:07.866580'),
(74,0,'offline','[[\"COVERED\",1,\"丢失的报文会超时重传\"],[\"MISSED\",0,\"\"]]','2027-01-09 13:12:07.931612'),
(77,0,'offline','[[\"COVERED\",1,\"进程是资源分配的基本单位\"],[\"COVERED\",1,\"同一进程内的线程共享内存\"]]','2027-01-09 13:12:09.057385'),
(79,0,'offline','[[\"COVERED\",1,\"索引把数据按键排好序，不必扫描全表\"],[\"COVERED\",1,\"树的层数少，读盘次数也少\"]]','2027-01-09 13:12:09.134295'),
(81,0,'offline','[[\"COVERED\",1,\"丢失的报文会超时重传\"],[\"MISSED\",0,\"\"]]','2027-01-09 13:12:09.194861'),
(83,0,'offline','[[\"MISSED\",0,\"\"],[\"COVERED\",1,\"接收方用滑动窗口控制流量\"]]','2027-01-09 13:12:09.339692'),
(86,0,'offline','[[\"COVERED\",1,\"进程是资源分配的基本单位\"],[\"COVERED\",1,\"同一进程内的线程共享内存\"]]','2027-01-09 13:12:10.153740'),
(88,0,'offline','[[\"COVERED\",1,\"索引把数据按键排好序，不必扫描全表\"],[\"MISSED\",0,\"\"]]','2027-01-09 13:12:10.219350');
/*!40000 ALTER TABLE `mock_interview_mark` ENABLE KEYS */;
DROP TABLE IF EXISTS `mock_interview_message`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `mock_interview_message` (
  `id` bigint(20) NOT NULL AUTO_INCREMENT,
  `session_id` bigint(20) NOT NULL,
  `role` varchar(16) NOT NULL,
  `kind` varchar(16) NOT NULL,
  `content` mediumtext NOT NULL,
  `question_index` int(11) NOT NULL,
  `turn_id` varchar(64) DEFAULT NULL,
  `asked` mediumtext DEFAULT NULL,
  `delivery` longtext DEFAULT NULL CHECK (json_valid(`delivery`)),
  `interrupted` tinyint(1) NOT NULL,
  `revision` int(11) NOT NULL DEFAULT 0,
  `unmarked_since` datetime(6) DEFAULT NULL,
  `created_at` datetime(6) NOT NULL,
  PRIMARY KEY (`id`),
  UNIQUE KEY `turn_id` (`turn_id`),
  KEY `ix_message_session` (`session_id`,`id`),
  KEY `ix_mock_interview_message_unmarked_since` (`unmarked_since`),
  CONSTRAINT `mock_interview_message_ibfk_1` FOREIGN KEY (`session_id`) REFERENCES `mock_interview_session` (`id`) ON DELETE CASCADE
) ENGINE=InnoDB AUTO_INCREMENT=90 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

/*!40000 ALTER TABLE `mock_interview_message` DISABLE KEYS */;
INSERT INTO `mock_interview_message` VALUES
(1,1,'ASSISTANT','QUESTION','你好，欢迎参加模拟面试。我们现在开始。进程和线程有什么区别？',0,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:00.449713'),
(2,1,'STUDENT','ANSWER','进程是资源分配的基本单位，同一进程内的线程共享内存。',0,'1-0',NULL,'{\"seconds\":4.8,\"pauses\":0,\"longest_pause\":0.0}',0,0,NULL,'2027-01-09 13:12:00.558870'),
(3,1,'ASSISTANT','QUESTION','好的。下一题。索引为什么能加快查询？',1,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:00.762854'),
(4,1,'STUDENT','ANSWER','索引把数据按键排好序，不必扫描全表。',1,'1-1',NULL,'{\"seconds\":3.2,\"pauses\":0,\"longest_pause\":0.0}',0,0,NULL,'2027-01-09 13:12:00.848746'),
(5,1,'ASSISTANT','FOLLOW_UP','从硬件开销的角度看，还有什么好处？',1,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:00.982494'),
(6,1,'STUDENT','ANSWER','树的层数少，读盘次数也少。',1,'1-2','从硬件开销的角度看，还有什么好处？','{\"seconds\":2.2,\"pauses\":0,\"longest_pause\":0.0}',0,0,NULL,'2027-01-09 13:12:01.038253'),
(7,1,'ASSISTANT','QUESTION','嗯，了解了。最后一题。TCP 怎样保证可靠传输？',2,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:01.065045'),
(8,1,'STUDENT','ANSWER','丢失的报文会超时重传，接收方用滑动窗口控制流量。',2,'1-3',NULL,NULL,0,0,NULL,'2027-01-09 13:12:01.100742'),
(9,1,'ASSISTANT','REMARK','好，我记下了。今天的面试就到这里，谢谢你。报告马上就好。',2,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:01.236117'),
(10,2,'ASSISTANT','QUESTION','你好，欢迎参加模拟面试。我们现在开始。进程和线程有什么区别？',0,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:02.004454'),
(11,2,'STUDENT','REQUEST','',0,'2-0',NULL,NULL,0,0,NULL,'2027-01-09 13:12:02.033792'),
(12,2,'ASSISTANT','REMARK','给你一个提示。操作系统把内存和文件交给谁来管？',0,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:02.046079'),
(13,2,'STUDENT','ANSWER','进程是资源分配的基本单位，同一进程内的线程共享内存。',0,'2-1','操作系统把内存和文件交给谁来管？',NULL,0,0,NULL,'2027-01-09 13:12:02.079490'),
(14,2,'ASSISTANT','QUESTION','好的。下一题。索引为什么能加快查询？',1,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:02.140048'),
(15,2,'STUDENT','SKIP','',1,'2-2',NULL,NULL,0,0,NULL,'2027-01-09 13:12:02.173668'),
(16,2,'ASSISTANT','QUESTION','好，不要紧。最后一题。TCP 怎样保证可靠传输？',2,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:02.182773'),
(17,2,'STUDENT','DONT_KNOW','我不知道',2,'2-3',NULL,NULL,0,0,NULL,'2027-01-09 13:12:02.206764'),
(18,2,'ASSISTANT','REMARK','没关系。今天的面试就到这里，谢谢你。报告马上就好。',2,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:02.218340'),
(19,3,'ASSISTANT','QUESTION','你好，欢迎参加模拟面试。我们现在开始。进程和线程有什么区别？',0,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:02.993051'),
(20,3,'STUDENT','ANSWER','进程是资源分配的基本单位，同一进程内的线程共享内存。',0,'3-0',NULL,NULL,0,0,NULL,'2027-01-09 13:12:03.029535'),
(21,3,'ASSISTANT','QUESTION','好的。下一题。索引为什么能加快查询？',1,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:03.045263'),
(22,3,'STUDENT','UNHEARD','ok',1,'3-1',NULL,NULL,0,0,NULL,'2027-01-09 13:12:03.076245'),
(23,3,'ASSISTANT','REMARK','抱歉，我没有听清。索引为什么能加快查询？',1,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:03.089352'),
(24,3,'STUDENT','UNHEARD','ok',1,'3-2',NULL,NULL,0,0,NULL,'2027-01-09 13:12:03.120175'),
(25,3,'ASSISTANT','REMARK','我还是没有听到，你也可以打字回答。索引为什么能加快查询？',1,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:03.131462'),
(26,3,'STUDENT','UNHEARD','ok',1,'3-3',NULL,NULL,0,0,NULL,'2027-01-09 13:12:03.161999'),
(27,3,'ASSISTANT','REMARK','抱歉，我没有听清。索引为什么能加快查询？',1,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:03.173405'),
(28,3,'STUDENT','UNHEARD','ok',1,'3-4',NULL,NULL,0,0,NULL,'2027-01-09 13:12:03.199514'),
(29,3,'ASSISTANT','REMARK','我还是没有听到，你也可以打字回答。这是这道题的最后一次机会。索引为什么能加快查询？',1,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:03.220748'),
(30,3,'STUDENT','UNHEARD','ok',1,'3-5',NULL,NULL,0,0,NULL,'2027-01-09 13:12:03.256306'),
(31,3,'ASSISTANT','QUESTION','这道题我们就到这里。最后一题。TCP 怎样保证可靠传输？',2,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:03.266013'),
(32,3,'STUDENT','UNHEARD','ok',2,'3-6',NULL,NULL,0,0,NULL,'2027-01-09 13:12:03.296269'),
(33,3,'ASSISTANT','REMARK','抱歉，我没有听清。TCP 怎样保证可靠传输？',2,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:03.305716'),
(34,3,'STUDENT','UNHEARD','ok',2,'3-7',NULL,NULL,0,0,NULL,'2027-01-09 13:12:03.329447'),
(35,3,'ASSISTANT','REMARK','我还是没有听到，你也可以打字回答。TCP 怎样保证可靠传输？',2,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:03.338239'),
(36,3,'STUDENT','UNHEARD','ok',2,'3-8',NULL,NULL,0,0,NULL,'2027-01-09 13:12:03.364101'),
(37,3,'ASSISTANT','REMARK','抱歉，我没有听清。TCP 怎样保证可靠传输？',2,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:03.372372'),
(38,3,'STUDENT','UNHEARD','ok',2,'3-9',NULL,NULL,0,0,NULL,'2027-01-09 13:12:03.408863'),
(39,3,'ASSISTANT','REMARK','我还是没有听到，你也可以打字回答。这是这道题的最后一次机会。TCP 怎样保证可靠传输？',2,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:03.416395'),
(40,3,'STUDENT','UNHEARD','ok',2,'3-10',NULL,NULL,0,0,NULL,'2027-01-09 13:12:03.443291'),
(41,3,'ASSISTANT','REMARK','这道题我们就到这里。今天的面试就到这里，谢谢你。报告马上就好。',2,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:03.451515'),
(42,4,'ASSISTANT','QUESTION','你好，欢迎参加模拟面试。我们现在开始。进程和线程有什么区别？',0,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:04.222324'),
(43,4,'STUDENT','ANSWER','进程是资源分配的基本单位，同一进程内的线程共享内存。',0,'4-0',NULL,NULL,0,0,NULL,'2027-01-09 13:12:04.241978'),
(44,4,'ASSISTANT','QUESTION','好的。下一题。索引为什么能加快查询？',1,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:04.257997'),
(45,4,'STUDENT','UNHEARD','ok',1,'4-1',NULL,NULL,0,0,NULL,'2027-01-09 13:12:04.280615'),
(46,4,'ASSISTANT','REMARK','抱歉，我没有听清。索引为什么能加快查询？',1,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:04.289108'),
(47,5,'ASSISTANT','QUESTION','你好，欢迎参加模拟面试。我们现在开始。请先简单做个自我介绍。',0,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:04.416356'),
(48,5,'STUDENT','ANSWER','我叫张三，\'引号\' \\ 😊',0,'5-0',NULL,NULL,0,0,NULL,'2027-01-09 13:12:04.445713'),
(49,5,'ASSISTANT','QUESTION','谢谢你的介绍。下一题。进程和线程有什么区别？',1,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:04.453835'),
(50,5,'STUDENT','ANSWER','进程是资源分配的基本单位，同一进程内的线程共享内存。',1,'5-1',NULL,NULL,0,0,NULL,'2027-01-09 13:12:04.479150'),
(51,5,'ASSISTANT','QUESTION','嗯，了解了。我们换个问题。索引为什么能加快查询？',2,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:04.498164'),
(52,6,'ASSISTANT','QUESTION','你好，欢迎参加模拟面试。我们现在开始。进程和线程有什么区别？',0,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:04.660821'),
(53,6,'STUDENT','ANSWER','进程是资源分配的基本单位。',0,'6-0',NULL,NULL,0,0,NULL,'2027-01-09 13:12:04.683044'),
(54,6,'ASSISTANT','FOLLOW_UP','它们之间要传递数据，可以怎么做？',0,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:04.708145'),
(55,6,'STUDENT','REQUEST','',0,'6-1','它们之间要传递数据，可以怎么做？',NULL,0,0,NULL,'2027-01-09 13:12:04.748541'),
(56,6,'ASSISTANT','REMARK','好，再来一次。进程和线程有什么区别？',0,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:04.764126'),
(57,6,'STUDENT','ANSWER','进程是资源分配的基本单位，同一进程内的线程共享内存。',0,'6-2','进程和线程有什么区别？',NULL,0,0,NULL,'2027-01-09 13:12:04.800261'),
(58,6,'ASSISTANT','QUESTION','很好，要点都答到了。下一题。索引为什么能加快查询？',1,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:04.857973'),
(59,7,'ASSISTANT','QUESTION','Hello, and welcome to your mock interview. Let\'s begin. Why does TCP need a handshake?',0,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:05.029745'),
(60,7,'STUDENT','ANSWER','It maps a host name to an IP address.',0,'7-0',NULL,NULL,0,0,NULL,'2027-01-09 13:12:05.092502'),
(61,7,'ASSISTANT','FOLLOW_UP','Is there another reason?',0,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:05.225551'),
(62,8,'ASSISTANT','QUESTION','你好，欢迎参加模拟面试。我们现在开始。进程和线程有什么区别？',0,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:06.247688'),
(63,8,'STUDENT','ANSWER','进程是资源分配的基本单位。',0,'8-0',NULL,NULL,0,0,NULL,'2027-01-09 13:12:06.425864'),
(64,8,'ASSISTANT','QUESTION','好的。下一题。索引为什么能加快查询？',1,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:06.452118'),
(65,8,'STUDENT','ANSWER','索引把数据按键排好序，不必扫描全表。',1,'8-1',NULL,NULL,0,0,NULL,'2027-01-09 13:12:06.640681'),
(66,8,'ASSISTANT','QUESTION','嗯，了解了。最后一题。TCP 怎样保证可靠传输？',2,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:06.656306'),
(67,8,'STUDENT','ANSWER','丢失的报文会超时重传，接收方用滑动窗口控制流量。',2,'8-2',NULL,NULL,0,0,NULL,'2027-01-09 13:12:06.719933'),
(68,8,'ASSISTANT','REMARK','好，我记下了。今天的面试就到这里，谢谢你。报告马上就好。',2,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:06.736375'),
(69,9,'ASSISTANT','QUESTION','你好，欢迎参加模拟面试。我们现在开始。进程和线程有什么区别？',0,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:07.672962'),
(70,9,'STUDENT','ANSWER','进程是资源分配的基本单位，同一进程内的线程共享内存。',0,'9-0',NULL,'{\"seconds\":1.2,\"pauses\":0,\"longest_pause\":0.0}',0,1,NULL,'2027-01-09 13:12:07.728338'),
(71,9,'ASSISTANT','QUESTION','好的。下一题。索引为什么能加快查询？',1,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:07.756328'),
(72,9,'STUDENT','ANSWER','索引把数据按键排好序，不必扫描全表，树的层数少，读盘次数也少。',1,'9-1',NULL,NULL,0,0,NULL,'2027-01-09 13:12:07.814609'),
(73,9,'ASSISTANT','QUESTION','嗯，了解了。最后一题。TCP 怎样保证可靠传输？',2,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:07.829896'),
(74,9,'STUDENT','ANSWER','丢失的报文会超时重传。',2,'9-2',NULL,NULL,0,0,NULL,'2027-01-09 13:12:07.895423'),
(75,9,'ASSISTANT','REMARK','好，我记下了。今天的面试就到这里，谢谢你。报告马上就好。',2,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:07.920501'),
(76,10,'ASSISTANT','QUESTION','你好，欢迎参加模拟面试。我们现在开始。进程和线程有什么区别？',0,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:08.996226'),
(77,10,'STUDENT','ANSWER','进程是资源分配的基本单位，同一进程内的线程共享内存。',0,'10-0',NULL,NULL,0,0,NULL,'2027-01-09 13:12:09.033268'),
(78,10,'ASSISTANT','QUESTION','好的。下一题。索引为什么能加快查询？',1,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:09.052772'),
(79,10,'STUDENT','ANSWER','索引把数据按键排好序，不必扫描全表，树的层数少，读盘次数也少。',1,'10-1',NULL,NULL,0,0,NULL,'2027-01-09 13:12:09.094943'),
(80,10,'ASSISTANT','QUESTION','嗯，了解了。最后一题。TCP 怎样保证可靠传输？',2,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:09.129921'),
(81,10,'STUDENT','ANSWER','丢失的报文会超时重传。',2,'10-2',NULL,NULL,0,0,NULL,'2027-01-09 13:12:09.165826'),
(82,10,'ASSISTANT','FOLLOW_UP','对方处理不过来的时候怎么办？',2,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:09.186808'),
(83,10,'STUDENT','ANSWER','接收方用滑动窗口控制流量。',2,'10-3','对方处理不过来的时候怎么办？',NULL,0,0,NULL,'2027-01-09 13:12:09.224347'),
(84,10,'ASSISTANT','REMARK','好，我记下了。今天的面试就到这里，谢谢你。报告马上就好。',2,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:09.249623'),
(85,12,'ASSISTANT','QUESTION','你好，欢迎参加模拟面试。我们现在开始。进程和线程有什么区别？',0,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:10.060260'),
(86,12,'STUDENT','ANSWER','进程是资源分配的基本单位，同一进程内的线程共享内存。',0,'12-0',NULL,'{\"seconds\":4.8,\"pauses\":0,\"longest_pause\":0.0}',0,0,NULL,'2027-01-09 13:12:10.121459'),
(87,12,'ASSISTANT','QUESTION','好的。下一题。索引为什么能加快查询？',1,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:10.144018'),
(88,12,'STUDENT','ANSWER','索引把数据按键排好序，不必扫描全表。',1,'12-1',NULL,'{\"seconds\":3.2,\"pauses\":0,\"longest_pause\":0.0}',0,0,NULL,'2027-01-09 13:12:10.194328'),
(89,12,'ASSISTANT','FOLLOW_UP','从硬件开销的角度看，还有什么好处？',1,NULL,NULL,NULL,0,0,NULL,'2027-01-09 13:12:10.209932');
/*!40000 ALTER TABLE `mock_interview_message` ENABLE KEYS */;
DROP TABLE IF EXISTS `mock_interview_outline`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `mock_interview_outline` (
  `id` bigint(20) NOT NULL AUTO_INCREMENT,
  `style` varchar(16) NOT NULL,
  `mode` varchar(16) NOT NULL,
  `content` longtext NOT NULL CHECK (json_valid(`content`)),
  PRIMARY KEY (`id`)
) ENGINE=InnoDB AUTO_INCREMENT=2 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

/*!40000 ALTER TABLE `mock_interview_outline` DISABLE KEYS */;
INSERT INTO `mock_interview_outline` VALUES
(1,'exam','button','{\"question_count\":3,\"max_follow_ups\":1,\"shuffle\":false,\"introduction\":false,\"style\":\"exam\",\"mode\":\"button\",\"reveal_answers\":true,\"time_limit_minutes\":null,\"topics\":[],\"target_position\":\"\",\"interview_type\":\"\",\"difficulty\":\"\",\"job_description\":\"\"}');
/*!40000 ALTER TABLE `mock_interview_outline` ENABLE KEYS */;
DROP TABLE IF EXISTS `mock_interview_override`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `mock_interview_override` (
  `id` bigint(20) NOT NULL AUTO_INCREMENT,
  `session_id` bigint(20) NOT NULL,
  `position` int(11) NOT NULL,
  `point` int(11) NOT NULL,
  `verdict` varchar(16) NOT NULL,
  `reason` text NOT NULL,
  `author` varchar(191) NOT NULL,
  `created_at` datetime(6) NOT NULL,
  PRIMARY KEY (`id`),
  KEY `ix_override_session` (`session_id`,`id`),
  CONSTRAINT `mock_interview_override_ibfk_1` FOREIGN KEY (`session_id`) REFERENCES `mock_interview_session` (`id`) ON DELETE CASCADE
) ENGINE=InnoDB AUTO_INCREMENT=4 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

/*!40000 ALTER TABLE `mock_interview_override` DISABLE KEYS */;
INSERT INTO `mock_interview_override` VALUES
(1,8,0,1,'PARTIAL','复核后改为 PARTIAL','owner','2027-01-09 13:12:07.430938'),
(2,8,0,1,'COVERED','复核后改为 COVERED','owner','2027-01-09 13:12:07.483224'),
(3,8,2,0,'WRONG','复核后改为 WRONG','owner','2027-01-09 13:12:07.555432');
/*!40000 ALTER TABLE `mock_interview_override` ENABLE KEYS */;
DROP TABLE IF EXISTS `mock_interview_question`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `mock_interview_question` (
  `session_id` bigint(20) NOT NULL,
  `position` int(11) NOT NULL,
  `question_id` varchar(191) NOT NULL,
  `content` longtext NOT NULL CHECK (json_valid(`content`)),
  `score` double DEFAULT NULL,
  `verdicts` varchar(191) DEFAULT NULL,
  `rubric` varchar(16) DEFAULT NULL,
  PRIMARY KEY (`session_id`,`position`),
  CONSTRAINT `mock_interview_question_ibfk_1` FOREIGN KEY (`session_id`) REFERENCES `mock_interview_session` (`id`) ON DELETE CASCADE
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

/*!40000 ALTER TABLE `mock_interview_question` DISABLE KEYS */;
INSERT INTO `mock_interview_question` VALUES
(1,0,'q-4cceb856c488','{\"id\":\"q-4cceb856c488\",\"question\":\"进程和线程有什么区别？\",\"topic\":\"基础\",\"difficulty\":null,\"answer\":\"\",\"terms\":[\"进程\",\"线程\",\"资源分配\",\"单位\",\"同一\",\"共享内存\"],\"key_points\":[{\"text\":\"进程是资源分配的基本单位\",\"weight\":1.0,\"follow_up\":\"操作系统把内存和文件交给谁来管？\"},{\"text\":\"同一进程内的线程共享内存\",\"weight\":1.0,\"follow_up\":\"它们之间要传递数据，可以怎么做？\"}]}',100,'CC','54f21efa413ec168'),
(1,1,'q-510dbbedc658','{\"id\":\"q-510dbbedc658\",\"question\":\"索引为什么能加快查询？\",\"topic\":\"基础\",\"difficulty\":null,\"answer\":\"\",\"terms\":[\"索引\",\"加快\",\"查询\",\"数据\",\"按键\",\"扫描\",\"全表\",\"层数\",\"读盘\",\"次数\"],\"key_points\":[{\"text\":\"索引把数据按键排好序，不必扫描全表\",\"weight\":1.0,\"follow_up\":\"没有它的时候，数据库是怎么找一行记录的？\"},{\"text\":\"树的层数少，读盘次数也少\",\"weight\":1.0,\"follow_up\":\"从硬件开销的角度看，还有什么好处？\"}]}',85,'CC','2976442f1a45cc28'),
(1,2,'q-c2f6e1f36529','{\"id\":\"q-c2f6e1f36529\",\"question\":\"TCP 怎样保证可靠传输？\",\"topic\":\"基础\",\"difficulty\":null,\"answer\":\"\",\"terms\":[\"TCP\",\"可靠\",\"传输\",\"丢失\",\"报文\",\"超时\",\"重传\",\"滑动\",\"窗口\",\"流量\"],\"key_points\":[{\"text\":\"丢失的报文会超时重传\",\"weight\":1.0,\"follow_up\":\"如果数据一直没有到达，会发生什么？\"},{\"text\":\"接收方用滑动窗口控制流量\",\"weight\":1.0,\"follow_up\":\"对方处理不过来的时候怎么办？\"}]}',100,'CC','287a8686e22d8e38'),
(2,0,'q-4cceb856c488','{\"id\":\"q-4cceb856c488\",\"question\":\"进程和线程有什么区别？\",\"topic\":\"基础\",\"difficulty\":null,\"answer\":\"\",\"terms\":[\"进程\",\"线程\",\"资源分配\",\"单位\",\"同一\",\"共享内存\"],\"key_points\":[{\"text\":\"进程是资源分配的基本单位\",\"weight\":1.0,\"follow_up\":\"操作系统把内存和文件交给谁来管？\"},{\"text\":\"同一进程内的线程共享内存\",\"weight\":1.0,\"follow_up\":\"它们之间要传递数据，可以怎么做？\"}]}',70,'CC','54f21efa413ec168'),
(2,1,'q-510dbbedc658','{\"id\":\"q-510dbbedc658\",\"question\":\"索引为什么能加快查询？\",\"topic\":\"基础\",\"difficulty\":null,\"answer\":\"\",\"terms\":[\"索引\",\"加快\",\"查询\",\"数据\",\"按键\",\"扫描\",\"全表\",\"层数\",\"读盘\",\"次数\"],\"key_points\":[{\"text\":\"索引把数据按键排好序，不必扫描全表\",\"weight\":1.0,\"follow_up\":\"没有它的时候，数据库是怎么找一行记录的？\"},{\"text\":\"树的层数少，读盘次数也少\",\"weight\":1.0,\"follow_up\":\"从硬件开销的角度看，还有什么好处？\"}]}',0,NULL,'2976442f1a45cc28'),
(2,2,'q-c2f6e1f36529','{\"id\":\"q-c2f6e1f36529\",\"question\":\"TCP 怎样保证可靠传输？\",\"topic\":\"基础\",\"difficulty\":null,\"answer\":\"\",\"terms\":[\"TCP\",\"可靠\",\"传输\",\"丢失\",\"报文\",\"超时\",\"重传\",\"滑动\",\"窗口\",\"流量\"],\"key_points\":[{\"text\":\"丢失的报文会超时重传\",\"weight\":1.0,\"follow_up\":\"如果数据一直没有到达，会发生什么？\"},{\"text\":\"接收方用滑动窗口控制流量\",\"weight\":1.0,\"follow_up\":\"对方处理不过来的时候怎么办？\"}]}',0,'MM','287a8686e22d8e38'),
(3,0,'q-4cceb856c488','{\"id\":\"q-4cceb856c488\",\"question\":\"进程和线程有什么区别？\",\"topic\":\"基础\",\"difficulty\":null,\"answer\":\"\",\"terms\":[\"进程\",\"线程\",\"资源分配\",\"单位\",\"同一\",\"共享内存\"],\"key_points\":[{\"text\":\"进程是资源分配的基本单位\",\"weight\":1.0,\"follow_up\":\"操作系统把内存和文件交给谁来管？\"},{\"text\":\"同一进程内的线程共享内存\",\"weight\":1.0,\"follow_up\":\"它们之间要传递数据，可以怎么做？\"}]}',100,'CC','54f21efa413ec168'),
(3,1,'q-510dbbedc658','{\"id\":\"q-510dbbedc658\",\"question\":\"索引为什么能加快查询？\",\"topic\":\"基础\",\"difficulty\":null,\"answer\":\"\",\"terms\":[\"索引\",\"加快\",\"查询\",\"数据\",\"按键\",\"扫描\",\"全表\",\"层数\",\"读盘\",\"次数\"],\"key_points\":[{\"text\":\"索引把数据按键排好序，不必扫描全表\",\"weight\":1.0,\"follow_up\":\"没有它的时候，数据库是怎么找一行记录的？\"},{\"text\":\"树的层数少，读盘次数也少\",\"weight\":1.0,\"follow_up\":\"从硬件开销的角度看，还有什么好处？\"}]}',NULL,NULL,'2976442f1a45cc28'),
(3,2,'q-c2f6e1f36529','{\"id\":\"q-c2f6e1f36529\",\"question\":\"TCP 怎样保证可靠传输？\",\"topic\":\"基础\",\"difficulty\":null,\"answer\":\"\",\"terms\":[\"TCP\",\"可靠\",\"传输\",\"丢失\",\"报文\",\"超时\",\"重传\",\"滑动\",\"窗口\",\"流量\"],\"key_points\":[{\"text\":\"丢失的报文会超时重传\",\"weight\":1.0,\"follow_up\":\"如果数据一直没有到达，会发生什么？\"},{\"text\":\"接收方用滑动窗口控制流量\",\"weight\":1.0,\"follow_up\":\"对方处理不过来的时候怎么办？\"}]}',NULL,NULL,'287a8686e22d8e38'),
(4,0,'q-4cceb856c488','{\"id\":\"q-4cceb856c488\",\"question\":\"进程和线程有什么区别？\",\"topic\":\"基础\",\"difficulty\":null,\"answer\":\"\",\"terms\":[\"进程\",\"线程\",\"资源分配\",\"单位\",\"同一\",\"共享内存\"],\"key_points\":[{\"text\":\"进程是资源分配的基本单位\",\"weight\":1.0,\"follow_up\":\"操作系统把内存和文件交给谁来管？\"},{\"text\":\"同一进程内的线程共享内存\",\"weight\":1.0,\"follow_up\":\"它们之间要传递数据，可以怎么做？\"}]}',100,'CC','54f21efa413ec168'),
(4,1,'q-510dbbedc658','{\"id\":\"q-510dbbedc658\",\"question\":\"索引为什么能加快查询？\",\"topic\":\"基础\",\"difficulty\":null,\"answer\":\"\",\"terms\":[\"索引\",\"加快\",\"查询\",\"数据\",\"按键\",\"扫描\",\"全表\",\"层数\",\"读盘\",\"次数\"],\"key_points\":[{\"text\":\"索引把数据按键排好序，不必扫描全表\",\"weight\":1.0,\"follow_up\":\"没有它的时候，数据库是怎么找一行记录的？\"},{\"text\":\"树的层数少，读盘次数也少\",\"weight\":1.0,\"follow_up\":\"从硬件开销的角度看，还有什么好处？\"}]}',NULL,NULL,'2976442f1a45cc28'),
(4,2,'q-c2f6e1f36529','{\"id\":\"q-c2f6e1f36529\",\"question\":\"TCP 怎样保证可靠传输？\",\"topic\":\"基础\",\"difficulty\":null,\"answer\":\"\",\"terms\":[\"TCP\",\"可靠\",\"传输\",\"丢失\",\"报文\",\"超时\",\"重传\",\"滑动\",\"窗口\",\"流量\"],\"key_points\":[{\"text\":\"丢失的报文会超时重传\",\"weight\":1.0,\"follow_up\":\"如果数据一直没有到达，会发生什么？\"},{\"text\":\"接收方用滑动窗口控制流量\",\"weight\":1.0,\"follow_up\":\"对方处理不过来的时候怎么办？\"}]}',NULL,NULL,'287a8686e22d8e38'),
(5,0,'viva-introduction','{\"id\":\"viva-introduction\",\"question\":\"请先简单做个自我介绍。\",\"topic\":\"\",\"difficulty\":null,\"answer\":\"\",\"terms\":[],\"key_points\":[]}',NULL,NULL,NULL),
(5,1,'q-4cceb856c488','{\"id\":\"q-4cceb856c488\",\"question\":\"进程和线程有什么区别？\",\"topic\":\"基础\",\"difficulty\":null,\"answer\":\"\",\"terms\":[\"进程\",\"线程\",\"资源分配\",\"单位\",\"同一\",\"共享内存\"],\"key_points\":[{\"text\":\"进程是资源分配的基本单位\",\"weight\":1.0,\"follow_up\":\"操作系统把内存和文件交给谁来管？\"},{\"text\":\"同一进程内的线程共享内存\",\"weight\":1.0,\"follow_up\":\"它们之间要传递数据，可以怎么做？\"}]}',100,'CC','54f21efa413ec168'),
(5,2,'q-510dbbedc658','{\"id\":\"q-510dbbedc658\",\"question\":\"索引为什么能加快查询？\",\"topic\":\"基础\",\"difficulty\":null,\"answer\":\"\",\"terms\":[\"索引\",\"加快\",\"查询\",\"数据\",\"按键\",\"扫描\",\"全表\",\"层数\",\"读盘\",\"次数\"],\"key_points\":[{\"text\":\"索引把数据按键排好序，不必扫描全表\",\"weight\":1.0,\"follow_up\":\"没有它的时候，数据库是怎么找一行记录的？\"},{\"text\":\"树的层数少，读盘次数也少\",\"weight\":1.0,\"follow_up\":\"从硬件开销的角度看，还有什么好处？\"}]}',0,NULL,'2976442f1a45cc28'),
(5,3,'q-c2f6e1f36529','{\"id\":\"q-c2f6e1f36529\",\"question\":\"TCP 怎样保证可靠传输？\",\"topic\":\"基础\",\"difficulty\":null,\"answer\":\"\",\"terms\":[\"TCP\",\"可靠\",\"传输\",\"丢失\",\"报文\",\"超时\",\"重传\",\"滑动\",\"窗口\",\"流量\"],\"key_points\":[{\"text\":\"丢失的报文会超时重传\",\"weight\":1.0,\"follow_up\":\"如果数据一直没有到达，会发生什么？\"},{\"text\":\"接收方用滑动窗口控制流量\",\"weight\":1.0,\"follow_up\":\"对方处理不过来的时候怎么办？\"}]}',NULL,NULL,'287a8686e22d8e38'),
(6,0,'q-4cceb856c488','{\"id\":\"q-4cceb856c488\",\"question\":\"进程和线程有什么区别？\",\"topic\":\"基础\",\"difficulty\":null,\"answer\":\"\",\"terms\":[\"进程\",\"线程\",\"资源分配\",\"单位\",\"同一\",\"共享内存\"],\"key_points\":[{\"text\":\"进程是资源分配的基本单位\",\"weight\":1.0,\"follow_up\":\"操作系统把内存和文件交给谁来管？\"},{\"text\":\"同一进程内的线程共享内存\",\"weight\":1.0,\"follow_up\":\"它们之间要传递数据，可以怎么做？\"}]}',85,'CC','54f21efa413ec168'),
(6,1,'q-510dbbedc658','{\"id\":\"q-510dbbedc658\",\"question\":\"索引为什么能加快查询？\",\"topic\":\"基础\",\"difficulty\":null,\"answer\":\"\",\"terms\":[\"索引\",\"加快\",\"查询\",\"数据\",\"按键\",\"扫描\",\"全表\",\"层数\",\"读盘\",\"次数\"],\"key_points\":[{\"text\":\"索引把数据按键排好序，不必扫描全表\",\"weight\":1.0,\"follow_up\":\"没有它的时候，数据库是怎么找一行记录的？\"},{\"text\":\"树的层数少，读盘次数也少\",\"weight\":1.0,\"follow_up\":\"从硬件开销的角度看，还有什么好处？\"}]}',NULL,NULL,'2976442f1a45cc28'),
(6,2,'q-c2f6e1f36529','{\"id\":\"q-c2f6e1f36529\",\"question\":\"TCP 怎样保证可靠传输？\",\"topic\":\"基础\",\"difficulty\":null,\"answer\":\"\",\"terms\":[\"TCP\",\"可靠\",\"传输\",\"丢失\",\"报文\",\"超时\",\"重传\",\"滑动\",\"窗口\",\"流量\"],\"key_points\":[{\"text\":\"丢失的报文会超时重传\",\"weight\":1.0,\"follow_up\":\"如果数据一直没有到达，会发生什么？\"},{\"text\":\"接收方用滑动窗口控制流量\",\"weight\":1.0,\"follow_up\":\"对方处理不过来的时候怎么办？\"}]}',NULL,NULL,'287a8686e22d8e38'),
(7,0,'q-c495a594bd73','{\"id\":\"q-c495a594bd73\",\"question\":\"Why does TCP need a handshake?\",\"topic\":\"Networking\",\"difficulty\":null,\"answer\":\"Both sides agree on initial sequence numbers. It rejects duplicates of old connection requests.\",\"terms\":[\"TCP\",\"handshake\",\"initial\",\"sequence\",\"numbers\",\"duplicates\",\"connection\",\"requests\"],\"key_points\":[{\"text\":\"Both sides agree on initial sequence numbers\",\"weight\":1.0,\"follow_up\":\"Is there another reason?\"},{\"text\":\"It rejects duplicates of old connection requests\",\"weight\":1.0,\"follow_up\":\"Is there another side to this?\"}]}',0,'MM','b4585fd968315e34'),
(7,1,'q-a6e0b9e5dba8','{\"id\":\"q-a6e0b9e5dba8\",\"question\":\"What does DNS do?\",\"topic\":\"Networking\",\"difficulty\":null,\"answer\":\"It maps host names to IP addresses. Resolvers cache its answers.\",\"terms\":[\"DNS\",\"IP\",\"addresses\",\"Resolvers\",\"answers\"],\"key_points\":[{\"text\":\"DNS resolves a host name to an address\",\"weight\":2.0,\"follow_up\":\"Is there another side to this?\"},{\"text\":\"Resolvers cache its answers\",\"weight\":1.0,\"follow_up\":\"What would you add to that?\"}]}',NULL,NULL,'2f0e7b9612702062'),
(8,0,'q-4cceb856c488','{\"id\":\"q-4cceb856c488\",\"question\":\"进程和线程有什么区别？\",\"topic\":\"基础\",\"difficulty\":null,\"answer\":\"\",\"terms\":[\"进程\",\"线程\",\"资源分配\",\"单位\",\"同一\",\"共享内存\"],\"key_points\":[{\"text\":\"进程是资源分配的基本单位\",\"weight\":1.0,\"follow_up\":\"操作系统把内存和文件交给谁来管？\"},{\"text\":\"同一进程内的线程共享内存\",\"weight\":1.0,\"follow_up\":\"它们之间要传递数据，可以怎么做？\"}]}',100,'CC','54f21efa413ec168'),
(8,1,'q-510dbbedc658','{\"id\":\"q-510dbbedc658\",\"question\":\"索引为什么能加快查询？\",\"topic\":\"基础\",\"difficulty\":null,\"answer\":\"\",\"terms\":[\"索引\",\"加快\",\"查询\",\"数据\",\"按键\",\"扫描\",\"全表\",\"层数\",\"读盘\",\"次数\"],\"key_points\":[{\"text\":\"索引把数据按键排好序，不必扫描全表\",\"weight\":1.0,\"follow_up\":\"没有它的时候，数据库是怎么找一行记录的？\"},{\"text\":\"树的层数少，读盘次数也少\",\"weight\":1.0,\"follow_up\":\"从硬件开销的角度看，还有什么好处？\"}]}',50,'CM','2976442f1a45cc28'),
(8,2,'q-c2f6e1f36529','{\"id\":\"q-c2f6e1f36529\",\"question\":\"TCP 怎样保证可靠传输？\",\"topic\":\"基础\",\"difficulty\":null,\"answer\":\"\",\"terms\":[\"TCP\",\"可靠\",\"传输\",\"丢失\",\"报文\",\"超时\",\"重传\",\"滑动\",\"窗口\",\"流量\"],\"key_points\":[{\"text\":\"丢失的报文会超时重传\",\"weight\":1.0,\"follow_up\":\"如果数据一直没有到达，会发生什么？\"},{\"text\":\"接收方用滑动窗口控制流量\",\"weight\":1.0,\"follow_up\":\"对方处理不过来的时候怎么办？\"}]}',50,'WC','287a8686e22d8e38'),
(9,0,'q-4cceb856c488','{\"id\":\"q-4cceb856c488\",\"question\":\"进程和线程有什么区别？\",\"topic\":\"基础\",\"difficulty\":null,\"answer\":\"\",\"terms\":[\"进程\",\"线程\",\"资源分配\",\"单位\",\"同一\",\"共享内存\"],\"key_points\":[{\"text\":\"进程是资源分配的基本单位\",\"weight\":1.0,\"follow_up\":\"操作系统把内存和文件交给谁来管？\"},{\"text\":\"同一进程内的线程共享内存\",\"weight\":1.0,\"follow_up\":\"它们之间要传递数据，可以怎么做？\"}]}',100,'CC','54f21efa413ec168'),
(9,1,'q-510dbbedc658','{\"id\":\"q-510dbbedc658\",\"question\":\"索引为什么能加快查询？\",\"topic\":\"基础\",\"difficulty\":null,\"answer\":\"\",\"terms\":[\"索引\",\"加快\",\"查询\",\"数据\",\"按键\",\"扫描\",\"全表\",\"层数\",\"读盘\",\"次数\"],\"key_points\":[{\"text\":\"索引把数据按键排好序，不必扫描全表\",\"weight\":1.0,\"follow_up\":\"没有它的时候，数据库是怎么找一行记录的？\"},{\"text\":\"树的层数少，读盘次数也少\",\"weight\":1.0,\"follow_up\":\"从硬件开销的角度看，还有什么好处？\"}]}',100,'CC','2976442f1a45cc28'),
(9,2,'q-c2f6e1f36529','{\"id\":\"q-c2f6e1f36529\",\"question\":\"TCP 怎样保证可靠传输？\",\"topic\":\"基础\",\"difficulty\":null,\"answer\":\"\",\"terms\":[\"TCP\",\"可靠\",\"传输\",\"丢失\",\"报文\",\"超时\",\"重传\",\"滑动\",\"窗口\",\"流量\"],\"key_points\":[{\"text\":\"丢失的报文会超时重传\",\"weight\":1.0,\"follow_up\":\"如果数据一直没有到达，会发生什么？\"},{\"text\":\"接收方用滑动窗口控制流量\",\"weight\":1.0,\"follow_up\":\"对方处理不过来的时候怎么办？\"}]}',50,'CM','287a8686e22d8e38'),
(10,0,'q-4cceb856c488','{\"id\":\"q-4cceb856c488\",\"question\":\"进程和线程有什么区别？\",\"topic\":\"基础\",\"difficulty\":null,\"answer\":\"\",\"terms\":[\"进程\",\"线程\",\"资源分配\",\"单位\",\"同一\",\"共享内存\"],\"key_points\":[{\"text\":\"进程是资源分配的基本单位\",\"weight\":1.0,\"follow_up\":\"操作系统把内存和文件交给谁来管？\"},{\"text\":\"同一进程内的线程共享内存\",\"weight\":1.0,\"follow_up\":\"它们之间要传递数据，可以怎么做？\"}]}',100,'CC','54f21efa413ec168'),
(10,1,'q-510dbbedc658','{\"id\":\"q-510dbbedc658\",\"question\":\"索引为什么能加快查询？\",\"topic\":\"基础\",\"difficulty\":null,\"answer\":\"\",\"terms\":[\"索引\",\"加快\",\"查询\",\"数据\",\"按键\",\"扫描\",\"全表\",\"层数\",\"读盘\",\"次数\"],\"key_points\":[{\"text\":\"索引把数据按键排好序，不必扫描全表\",\"weight\":1.0,\"follow_up\":\"没有它的时候，数据库是怎么找一行记录的？\"},{\"text\":\"树的层数少，读盘次数也少\",\"weight\":1.0,\"follow_up\":\"从硬件开销的角度看，还有什么好处？\"}]}',100,'CC','2976442f1a45cc28'),
(10,2,'q-c2f6e1f36529','{\"id\":\"q-c2f6e1f36529\",\"question\":\"TCP 怎样保证可靠传输？\",\"topic\":\"基础\",\"difficulty\":null,\"answer\":\"\",\"terms\":[\"TCP\",\"可靠\",\"传输\",\"丢失\",\"报文\",\"超时\",\"重传\",\"滑动\",\"窗口\",\"流量\"],\"key_points\":[{\"text\":\"丢失的报文会超时重传\",\"weight\":1.0,\"follow_up\":\"如果数据一直没有到达，会发生什么？\"},{\"text\":\"接收方用滑动窗口控制流量\",\"weight\":1.0,\"follow_up\":\"对方处理不过来的时候怎么办？\"}]}',85,'CC','287a8686e22d8e38'),
(11,0,'q-4cceb856c488','{\"id\":\"q-4cceb856c488\",\"question\":\"进程和线程有什么区别？\",\"topic\":\"基础\",\"difficulty\":null,\"answer\":\"\",\"terms\":[\"进程\",\"线程\",\"资源分配\",\"单位\",\"同一\",\"共享内存\"],\"key_points\":[{\"text\":\"进程是资源分配的基本单位\",\"weight\":1.0,\"follow_up\":\"操作系统把内存和文件交给谁来管？\"},{\"text\":\"同一进程内的线程共享内存\",\"weight\":1.0,\"follow_up\":\"它们之间要传递数据，可以怎么做？\"}]}',NULL,NULL,NULL),
(11,1,'q-510dbbedc658','{\"id\":\"q-510dbbedc658\",\"question\":\"索引为什么能加快查询？\",\"topic\":\"基础\",\"difficulty\":null,\"answer\":\"\",\"terms\":[\"索引\",\"加快\",\"查询\",\"数据\",\"按键\",\"扫描\",\"全表\",\"层数\",\"读盘\",\"次数\"],\"key_points\":[{\"text\":\"索引把数据按键排好序，不必扫描全表\",\"weight\":1.0,\"follow_up\":\"没有它的时候，数据库是怎么找一行记录的？\"},{\"text\":\"树的层数少，读盘次数也少\",\"weight\":1.0,\"follow_up\":\"从硬件开销的角度看，还有什么好处？\"}]}',NULL,NULL,NULL),
(11,2,'q-c2f6e1f36529','{\"id\":\"q-c2f6e1f36529\",\"question\":\"TCP 怎样保证可靠传输？\",\"topic\":\"基础\",\"difficulty\":null,\"answer\":\"\",\"terms\":[\"TCP\",\"可靠\",\"传输\",\"丢失\",\"报文\",\"超时\",\"重传\",\"滑动\",\"窗口\",\"流量\"],\"key_points\":[{\"text\":\"丢失的报文会超时重传\",\"weight\":1.0,\"follow_up\":\"如果数据一直没有到达，会发生什么？\"},{\"text\":\"接收方用滑动窗口控制流量\",\"weight\":1.0,\"follow_up\":\"对方处理不过来的时候怎么办？\"}]}',NULL,NULL,NULL),
(12,0,'q-4cceb856c488','{\"id\":\"q-4cceb856c488\",\"question\":\"进程和线程有什么区别？\",\"topic\":\"基础\",\"difficulty\":null,\"answer\":\"\",\"terms\":[\"进程\",\"线程\",\"资源分配\",\"单位\",\"同一\",\"共享内存\"],\"key_points\":[{\"text\":\"进程是资源分配的基本单位\",\"weight\":1.0,\"follow_up\":\"操作系统把内存和文件交给谁来管？\"},{\"text\":\"同一进程内的线程共享内存\",\"weight\":1.0,\"follow_up\":\"它们之间要传递数据，可以怎么做？\"}]}',NULL,NULL,NULL),
(12,1,'q-510dbbedc658','{\"id\":\"q-510dbbedc658\",\"question\":\"索引为什么能加快查询？\",\"topic\":\"基础\",\"difficulty\":null,\"answer\":\"\",\"terms\":[\"索引\",\"加快\",\"查询\",\"数据\",\"按键\",\"扫描\",\"全表\",\"层数\",\"读盘\",\"次数\"],\"key_points\":[{\"text\":\"索引把数据按键排好序，不必扫描全表\",\"weight\":1.0,\"follow_up\":\"没有它的时候，数据库是怎么找一行记录的？\"},{\"text\":\"树的层数少，读盘次数也少\",\"weight\":1.0,\"follow_up\":\"从硬件开销的角度看，还有什么好处？\"}]}',NULL,NULL,NULL),
(12,2,'q-c2f6e1f36529','{\"id\":\"q-c2f6e1f36529\",\"question\":\"TCP 怎样保证可靠传输？\",\"topic\":\"基础\",\"difficulty\":null,\"answer\":\"\",\"terms\":[\"TCP\",\"可靠\",\"传输\",\"丢失\",\"报文\",\"超时\",\"重传\",\"滑动\",\"窗口\",\"流量\"],\"key_points\":[{\"text\":\"丢失的报文会超时重传\",\"weight\":1.0,\"follow_up\":\"如果数据一直没有到达，会发生什么？\"},{\"text\":\"接收方用滑动窗口控制流量\",\"weight\":1.0,\"follow_up\":\"对方处理不过来的时候怎么办？\"}]}',NULL,NULL,NULL);
/*!40000 ALTER TABLE `mock_interview_question` ENABLE KEYS */;
DROP TABLE IF EXISTS `mock_interview_session`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `mock_interview_session` (
  `id` bigint(20) NOT NULL AUTO_INCREMENT,
  `external_id` varchar(191) DEFAULT NULL,
  `bank_id` varchar(191) NOT NULL,
  `student_id` varchar(191) DEFAULT NULL,
  `student_name` varchar(191) DEFAULT NULL,
  `group_name` varchar(191) DEFAULT NULL,
  `invitation_id` bigint(20) DEFAULT NULL,
  `language` varchar(8) NOT NULL,
  `options` longtext NOT NULL CHECK (json_valid(`options`)),
  `status` varchar(16) NOT NULL,
  `ending` varchar(16) DEFAULT NULL,
  `state` varchar(16) NOT NULL,
  `question_index` int(11) NOT NULL,
  `follow_up_count` int(11) NOT NULL,
  `progress` longtext DEFAULT NULL CHECK (json_valid(`progress`)),
  `fence` int(11) NOT NULL,
  `version` int(11) NOT NULL,
  `tokens` int(11) NOT NULL,
  `score` double DEFAULT NULL,
  `answered` int(11) DEFAULT NULL,
  `drawn` int(11) DEFAULT NULL,
  `settled` tinyint(1) NOT NULL DEFAULT 0,
  `created_at` datetime(6) NOT NULL,
  `started_at` datetime(6) DEFAULT NULL,
  `finished_at` datetime(6) DEFAULT NULL,
  `updated_at` datetime(6) NOT NULL,
  PRIMARY KEY (`id`),
  UNIQUE KEY `external_id` (`external_id`),
  KEY `ix_mock_interview_session_invitation_id` (`invitation_id`),
  KEY `ix_session_bank` (`bank_id`,`created_at`),
  KEY `ix_session_created` (`created_at`),
  KEY `ix_session_group` (`group_name`,`created_at`),
  KEY `ix_session_settled` (`settled`,`status`),
  KEY `ix_session_status` (`status`,`created_at`),
  KEY `ix_session_student` (`student_id`,`created_at`)
) ENGINE=InnoDB AUTO_INCREMENT=13 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

/*!40000 ALTER TABLE `mock_interview_session` DISABLE KEYS */;
INSERT INTO `mock_interview_session` VALUES
(1,'school-1','basics','2024000','张三','一班',NULL,'zh','{\"style\":\"exam\",\"mode\":\"button\",\"max_follow_ups\":1,\"reveal_answers\":true,\"time_limit_minutes\":null,\"target_position\":\"\",\"interview_type\":\"\",\"difficulty\":\"\"}','FINISHED','COMPLETED','FINISHED',2,0,'{\"state\":\"FINISHED\",\"question_index\":2,\"follow_up_count\":0,\"turn\":3,\"seconds_used\":0.8,\"covered\":[],\"probed\":[],\"attempts\":0,\"detours\":0,\"retried\":false,\"prompt\":\"\",\"heard\":true,\"intent\":\"ANSWER\"}',1,14,0,95,3,3,1,'2027-01-09 13:12:00.385431','2027-01-09 13:12:00.413082','2027-01-09 13:12:01.233153','2027-01-09 13:12:01.263235'),
(2,NULL,'basics','2024001','张三','一班',NULL,'zh','{\"style\":\"exam\",\"mode\":\"button\",\"max_follow_ups\":1,\"reveal_answers\":true,\"time_limit_minutes\":null,\"target_position\":\"\",\"interview_type\":\"\",\"difficulty\":\"\"}','FINISHED','COMPLETED','FINISHED',2,0,'{\"state\":\"FINISHED\",\"question_index\":2,\"follow_up_count\":0,\"turn\":3,\"seconds_used\":0.2,\"covered\":[],\"probed\":[],\"attempts\":0,\"detours\":0,\"retried\":false,\"prompt\":\"\",\"heard\":true,\"intent\":\"DONT_KNOW\"}',1,14,0,23.3,2,3,1,'2027-01-09 13:12:01.952344','2027-01-09 13:12:01.977198','2027-01-09 13:12:02.211321','2027-01-09 13:12:02.225168'),
(3,NULL,'basics','2024002','张三','一班',NULL,'zh','{\"style\":\"exam\",\"mode\":\"button\",\"max_follow_ups\":1,\"reveal_answers\":true,\"time_limit_minutes\":null,\"target_position\":\"\",\"interview_type\":\"\",\"difficulty\":\"\"}','FINISHED','COMPLETED','FINISHED',2,0,'{\"state\":\"FINISHED\",\"question_index\":2,\"follow_up_count\":0,\"turn\":10,\"seconds_used\":0.5,\"covered\":[],\"probed\":[],\"attempts\":0,\"detours\":4,\"retried\":false,\"prompt\":\"\",\"heard\":true,\"intent\":\"NOTHING\"}',1,35,0,100,1,3,1,'2027-01-09 13:12:02.904451','2027-01-09 13:12:02.956569','2027-01-09 13:12:03.449535','2027-01-09 13:12:03.460423'),
(4,NULL,'basics','2024003','张三','一班',NULL,'zh','{\"style\":\"exam\",\"mode\":\"button\",\"max_follow_ups\":1,\"reveal_answers\":true,\"time_limit_minutes\":null,\"target_position\":\"\",\"interview_type\":\"\",\"difficulty\":\"\"}','FINISHED','QUIT','FINISHED',1,0,'{\"state\":\"FINISHED\",\"question_index\":1,\"follow_up_count\":0,\"turn\":2,\"seconds_used\":0.1,\"covered\":[],\"probed\":[],\"attempts\":0,\"detours\":1,\"retried\":false,\"prompt\":\"\",\"heard\":true,\"intent\":\"NOTHING\"}',1,9,0,50,1,3,1,'2027-01-09 13:12:04.167248','2027-01-09 13:12:04.188826','2027-01-09 13:12:04.309937','2027-01-09 13:12:04.309928'),
(5,NULL,'basics','2024004','张三','一班',NULL,'zh','{\"style\":\"exam\",\"mode\":\"button\",\"max_follow_ups\":1,\"reveal_answers\":false,\"time_limit_minutes\":null,\"target_position\":\"\",\"interview_type\":\"\",\"difficulty\":\"\"}','FINISHED','QUIT','FINISHED',2,0,'{\"state\":\"FINISHED\",\"question_index\":2,\"follow_up_count\":0,\"turn\":2,\"seconds_used\":0.1,\"covered\":[],\"probed\":[],\"attempts\":0,\"detours\":0,\"retried\":false,\"prompt\":\"\",\"heard\":true,\"intent\":\"ANSWER\"}',1,9,0,33.3,1,3,1,'2027-01-09 13:12:04.376416','2027-01-09 13:12:04.392378','2027-01-09 13:12:04.521345','2027-01-09 13:12:04.521334'),
(6,NULL,'basics','2024005','张三','一班',NULL,'zh','{\"style\":\"practice\",\"mode\":\"button\",\"max_follow_ups\":1,\"reveal_answers\":true,\"time_limit_minutes\":null,\"target_position\":\"\",\"interview_type\":\"\",\"difficulty\":\"\"}','FINISHED','QUIT','FINISHED',1,0,'{\"state\":\"FINISHED\",\"question_index\":1,\"follow_up_count\":0,\"turn\":3,\"seconds_used\":0.2,\"covered\":[],\"probed\":[],\"attempts\":0,\"detours\":0,\"retried\":false,\"prompt\":\"\",\"heard\":true,\"intent\":\"ANSWER\"}',1,12,0,85,1,3,1,'2027-01-09 13:12:04.597879','2027-01-09 13:12:04.629184','2027-01-09 13:12:04.879256','2027-01-09 13:12:04.879247'),
(7,NULL,'networking',NULL,NULL,NULL,NULL,'en','{\"style\":\"exam\",\"mode\":\"button\",\"max_follow_ups\":1,\"reveal_answers\":true,\"time_limit_minutes\":null,\"target_position\":\"\",\"interview_type\":\"\",\"difficulty\":\"\"}','FINISHED','QUIT','FINISHED',0,1,'{\"state\":\"FINISHED\",\"question_index\":0,\"follow_up_count\":1,\"turn\":1,\"seconds_used\":0.8,\"covered\":[],\"probed\":[0],\"attempts\":1,\"detours\":0,\"retried\":false,\"prompt\":\"Is there another reason?\",\"heard\":true,\"intent\":\"ANSWER\"}',1,6,0,0,1,2,1,'2027-01-09 13:12:04.958366','2027-01-09 13:12:04.988672','2027-01-09 13:12:05.864151','2027-01-09 13:12:05.864139'),
(8,NULL,'basics','2024007','张三','一班',NULL,'zh','{\"style\":\"exam\",\"mode\":\"button\",\"max_follow_ups\":0,\"reveal_answers\":true,\"time_limit_minutes\":null,\"target_position\":\"\",\"interview_type\":\"\",\"difficulty\":\"\"}','FINISHED','COMPLETED','FINISHED',2,0,'{\"state\":\"FINISHED\",\"question_index\":2,\"follow_up_count\":0,\"turn\":2,\"seconds_used\":0.5,\"covered\":[],\"probed\":[],\"attempts\":0,\"detours\":0,\"retried\":false,\"prompt\":\"\",\"heard\":true,\"intent\":\"ANSWER\"}',1,11,0,66.7,3,3,1,'2027-01-09 13:12:06.009980','2027-01-09 13:12:06.167833','2027-01-09 13:12:06.723058','2027-01-09 13:12:06.747224'),
(9,NULL,'basics','2024008','张三','一班',NULL,'zh','{\"style\":\"exam\",\"mode\":\"button\",\"max_follow_ups\":0,\"reveal_answers\":true,\"time_limit_minutes\":null,\"target_position\":\"\",\"interview_type\":\"\",\"difficulty\":\"\"}','FINISHED','COMPLETED','FINISHED',2,0,'{\"state\":\"FINISHED\",\"question_index\":2,\"follow_up_count\":0,\"turn\":2,\"seconds_used\":0.3,\"covered\":[],\"probed\":[],\"attempts\":0,\"detours\":0,\"retried\":false,\"prompt\":\"\",\"heard\":true,\"intent\":\"ANSWER\"}',1,11,0,83.3,3,3,1,'2027-01-09 13:12:07.601791','2027-01-09 13:12:07.644403','2027-01-09 13:12:07.903157','2027-01-09 13:12:07.934641'),
(10,NULL,'basics','2025001','李四','二班',1,'zh','{\"style\":\"exam\",\"mode\":\"button\",\"max_follow_ups\":1,\"reveal_answers\":true,\"time_limit_minutes\":null,\"target_position\":\"\",\"interview_type\":\"\",\"difficulty\":\"\"}','FINISHED','COMPLETED','FINISHED',2,1,'{\"state\":\"FINISHED\",\"question_index\":2,\"follow_up_count\":1,\"turn\":3,\"seconds_used\":0.3,\"covered\":[0],\"probed\":[1],\"attempts\":1,\"detours\":0,\"retried\":false,\"prompt\":\"对方处理不过来的时候怎么办？\",\"heard\":true,\"intent\":\"ANSWER\"}',1,14,0,95,3,3,1,'2027-01-09 13:12:08.949068','2027-01-09 13:12:08.966461','2027-01-09 13:12:09.234751','2027-01-09 13:12:09.295054'),
(11,NULL,'basics','2024099',NULL,NULL,NULL,'zh','{\"style\":\"exam\",\"mode\":\"button\",\"max_follow_ups\":1,\"reveal_answers\":true,\"time_limit_minutes\":null,\"target_position\":\"\",\"interview_type\":\"\",\"difficulty\":\"\"}','CREATED',NULL,'OPENING',0,0,NULL,0,0,0,NULL,NULL,NULL,0,'2027-01-09 13:12:09.966466',NULL,NULL,'2027-01-09 13:12:09.966476'),
(12,NULL,'basics','2024011','张三','一班',NULL,'zh','{\"style\":\"exam\",\"mode\":\"button\",\"max_follow_ups\":1,\"reveal_answers\":true,\"time_limit_minutes\":null,\"target_position\":\"\",\"interview_type\":\"\",\"difficulty\":\"\"}','IN_PROGRESS',NULL,'WAITING',1,1,'{\"state\":\"WAITING\",\"question_index\":1,\"follow_up_count\":1,\"turn\":2,\"seconds_used\":0.2,\"covered\":[0],\"probed\":[1],\"attempts\":1,\"detours\":0,\"retried\":false,\"prompt\":\"从硬件开销的角度看，还有什么好处？\",\"heard\":true,\"intent\":\"ANSWER\"}',1,9,0,NULL,NULL,NULL,0,'2027-01-09 13:12:09.998903','2027-01-09 13:12:10.033591',NULL,'2027-01-09 13:12:10.239329');
/*!40000 ALTER TABLE `mock_interview_session` ENABLE KEYS */;
DROP TABLE IF EXISTS `mock_interview_shared`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `mock_interview_shared` (
  `name` varchar(191) NOT NULL,
  `value` varchar(191) NOT NULL,
  `expires_at` datetime(6) DEFAULT NULL,
  PRIMARY KEY (`name`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

/*!40000 ALTER TABLE `mock_interview_shared` DISABLE KEYS */;
INSERT INTO `mock_interview_shared` VALUES
('built-in:backend-en','6122b7e64c4d99992321fb487d70e7f2cecfbd6d2c8a450d4c1c16b4a7be60ed 23ed51e77e811d3e0686b0b24dbd8fb594ae3bc048065d8c721059d408472e39',NULL),
('built-in:behavioural','5394f965ccc3672d86268ec14a2646e3ebac965f4b57554a8f5722078f70380b 36cded0679554c3398e82ffcd907626cbd20e911d27dde75f398ee0f0a1f2b99',NULL),
('built-in:frontend','1e2274fc9546cdfd3dfd73264a84c7dc442aeda46da098b4fd734f80412d135c 518c1b323ee491be6c124cf1610e93b4bafec9c06167de00b1b0646c06292ea5',NULL),
('built-in:java-backend','c9aa085cd23e651a911d3ae5ae9e87b1c3cfea8be21a596235b048389ff60c7c 99e5994f8391e21524a5e3dda4c560ff330f1b532db85d3caeee586d9530be2c',NULL),
('built-in:python','567c40c69e77ef99b390d2e0caa9f5c06fabe3d5ce25725a3243886471a3a619 e4671377940d236b6091fe3280705991c5c40f939434b42ba0e93a3cc05c6c80',NULL),
('sign-in:a395b801de125687503e24083f39ced166dc010ce994fa2f05c317d445c1e3cd','','2027-01-10 13:11:54.741285'),
('sign-in:f47617ea26fd6cc1523a4a130839f56831291ef4b501ace0b2293be11f9c8ee1','','2027-01-10 13:12:26.342663'),
('signing-key','gWZiUHgX4frOo4AisAkfjoLZIzHzI96DX9Gq70i_Ito',NULL);
/*!40000 ALTER TABLE `mock_interview_shared` ENABLE KEYS */;
DROP TABLE IF EXISTS `mock_interview_timeline`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `mock_interview_timeline` (
  `id` bigint(20) NOT NULL AUTO_INCREMENT,
  `session_id` bigint(20) NOT NULL,
  `events` longtext NOT NULL CHECK (json_valid(`events`)),
  PRIMARY KEY (`id`),
  KEY `ix_timeline_session` (`session_id`,`id`),
  CONSTRAINT `mock_interview_timeline_ibfk_1` FOREIGN KEY (`session_id`) REFERENCES `mock_interview_session` (`id`) ON DELETE CASCADE
) ENGINE=InnoDB AUTO_INCREMENT=85 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

/*!40000 ALTER TABLE `mock_interview_timeline` DISABLE KEYS */;
INSERT INTO `mock_interview_timeline` VALUES
(1,1,'[{\"at\":1799500320432,\"kind\":\"decision\",\"move\":\"OPEN\",\"reason\":\"\",\"point\":null,\"covered\":[]},{\"at\":1799500320435,\"kind\":\"state\",\"event\":\"begin\",\"state\":\"ASKING\",\"questionIndex\":0,\"followUpCount\":0},{\"at\":1799500320460,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":15},{\"at\":1799500320465,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":1},{\"at\":1799500320470,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":1},{\"at\":1799500320473,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":1},{\"at\":1799500320477,\"kind\":\"state\",\"event\":\"listen\",\"state\":\"WAITING\",\"questionIndex\":0,\"followUpCount\":0}]'),
(2,1,'[{\"at\":1799500320760,\"kind\":\"mark\",\"messageId\":2,\"judge\":\"offline\",\"verdicts\":[\"COVERED\",\"COVERED\"]}]'),
(3,1,'[{\"at\":1799500320517,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":20},{\"at\":1799500320539,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"asr\",\"ms\":3},{\"at\":1799500320541,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":4},{\"at\":1799500320543,\"kind\":\"state\",\"event\":\"answer\",\"state\":\"DECIDING\",\"questionIndex\":0,\"followUpCount\":0},{\"at\":1799500320574,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":13},{\"at\":1799500320580,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":5},{\"at\":1799500320588,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":3},{\"at\":1799500320601,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":11},{\"at\":1799500320758,\"kind\":\"verdicts\",\"judge\":\"offline\",\"verdicts\":[\"COVERED\",\"COVERED\"]},{\"at\":1799500320759,\"kind\":\"decision\",\"move\":\"NEXT\",\"reason\":\"every key point is covered\",\"point\":null,\"covered\":[0,1]},{\"at\":1799500320759,\"kind\":\"state\",\"event\":\"move_on\",\"state\":\"NEXT\",\"questionIndex\":0,\"followUpCount\":0},{\"at\":1799500320760,\"kind\":\"state\",\"event\":\"ask_next\",\"state\":\"ASKING\",\"questionIndex\":1,\"followUpCount\":0},{\"at\":1799500320780,\"kind\":\"turn\",\"recognition\":35,\"storing\":31,\"judging\":186,\"speech\":14,\"total\":266},{\"at\":1799500320781,\"kind\":\"state\",\"event\":\"listen\",\"state\":\"WAITING\",\"questionIndex\":1,\"followUpCount\":0}]'),
(4,1,'[{\"at\":1799500320980,\"kind\":\"mark\",\"messageId\":4,\"judge\":\"offline\",\"verdicts\":[\"COVERED\",\"MISSED\"]}]'),
(5,1,'[{\"at\":1799500320813,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":13},{\"at\":1799500320821,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"asr\",\"ms\":3},{\"at\":1799500320828,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":8},{\"at\":1799500320838,\"kind\":\"state\",\"event\":\"answer\",\"state\":\"DECIDING\",\"questionIndex\":1,\"followUpCount\":0},{\"at\":1799500320857,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":7},{\"at\":1799500320864,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":2},{\"at\":1799500320908,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":24},{\"at\":1799500320922,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":2},{\"at\":1799500320935,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":2},{\"at\":1799500320946,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":10},{\"at\":1799500320975,\"kind\":\"verdicts\",\"judge\":\"offline\",\"verdicts\":[\"COVERED\",\"MISSED\"]},{\"at\":1799500320975,\"kind\":\"decision\",\"move\":\"FOLLOW_UP\",\"reason\":\"the heaviest key point still open is: 树的层数少，读盘次数也少\",\"point\":1,\"covered\":[0]},{\"at\":1799500320979,\"kind\":\"state\",\"event\":\"follow_up\",\"state\":\"FOLLOW_UP\",\"questionIndex\":1,\"followUpCount\":1},{\"at\":1799500320997,\"kind\":\"turn\",\"recognition\":33,\"storing\":48,\"judging\":91,\"speech\":18,\"total\":190},{\"at\":1799500320998,\"kind\":\"state\",\"event\":\"listen\",\"state\":\"WAITING\",\"questionIndex\":1,\"followUpCount\":1}]'),
(6,1,'[{\"at\":1799500321027,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"asr\",\"ms\":6},{\"at\":1799500321035,\"kind\":\"state\",\"event\":\"answer\",\"state\":\"DECIDING\",\"questionIndex\":1,\"followUpCount\":1},{\"at\":1799500321050,\"kind\":\"decision\",\"move\":\"NEXT\",\"reason\":\"no follow-up is left\",\"point\":null,\"covered\":[0]},{\"at\":1799500321050,\"kind\":\"state\",\"event\":\"move_on\",\"state\":\"NEXT\",\"questionIndex\":1,\"followUpCount\":1},{\"at\":1799500321051,\"kind\":\"state\",\"event\":\"ask_next\",\"state\":\"ASKING\",\"questionIndex\":2,\"followUpCount\":0},{\"at\":1799500321071,\"kind\":\"turn\",\"recognition\":15,\"storing\":15,\"judging\":1,\"speech\":20,\"total\":51},{\"at\":1799500321078,\"kind\":\"state\",\"event\":\"listen\",\"state\":\"WAITING\",\"questionIndex\":2,\"followUpCount\":0}]'),
(7,1,'[{\"at\":1799500321133,\"kind\":\"mark\",\"messageId\":6,\"judge\":\"offline\",\"verdicts\":[\"MISSED\",\"COVERED\"]}]'),
(8,1,'[{\"at\":1799500321091,\"kind\":\"state\",\"event\":\"answer\",\"state\":\"DECIDING\",\"questionIndex\":2,\"followUpCount\":0},{\"at\":1799500321105,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":4},{\"at\":1799500321118,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":1},{\"at\":1799500321132,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":12},{\"at\":1799500321157,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":15},{\"at\":1799500321171,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":12},{\"at\":1799500321180,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":8},{\"at\":1799500321182,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":1},{\"at\":1799500321193,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":10},{\"at\":1799500321232,\"kind\":\"verdicts\",\"judge\":\"offline\",\"verdicts\":[\"COVERED\",\"COVERED\"]},{\"at\":1799500321232,\"kind\":\"decision\",\"move\":\"NEXT\",\"reason\":\"every key point is covered\",\"point\":null,\"covered\":[0,1]},{\"at\":1799500321233,\"kind\":\"state\",\"event\":\"move_on\",\"state\":\"NEXT\",\"questionIndex\":2,\"followUpCount\":0},{\"at\":1799500321233,\"kind\":\"state\",\"event\":\"finish\",\"state\":\"FINISHED\",\"questionIndex\":2,\"followUpCount\":0}]'),
(9,1,'[{\"at\":1799500321234,\"kind\":\"mark\",\"messageId\":8,\"judge\":\"offline\",\"verdicts\":[\"COVERED\",\"COVERED\"]}]'),
(10,1,'[{\"at\":1799500321263,\"kind\":\"turn\",\"recognition\":1,\"storing\":16,\"judging\":126,\"speech\":0,\"total\":143}]'),
(11,2,'[{\"at\":1799500321995,\"kind\":\"decision\",\"move\":\"OPEN\",\"reason\":\"\",\"point\":null,\"covered\":[]},{\"at\":1799500321996,\"kind\":\"state\",\"event\":\"begin\",\"state\":\"ASKING\",\"questionIndex\":0,\"followUpCount\":0},{\"at\":1799500322014,\"kind\":\"state\",\"event\":\"listen\",\"state\":\"WAITING\",\"questionIndex\":0,\"followUpCount\":0}]'),
(12,2,'[{\"at\":1799500322029,\"kind\":\"state\",\"event\":\"answer\",\"state\":\"DECIDING\",\"questionIndex\":0,\"followUpCount\":0},{\"at\":1799500322040,\"kind\":\"decision\",\"move\":\"HINT\",\"reason\":\"the student asked for a hint\",\"point\":0,\"covered\":[]},{\"at\":1799500322041,\"kind\":\"state\",\"event\":\"ask_again\",\"state\":\"ASKING\",\"questionIndex\":0,\"followUpCount\":0},{\"at\":1799500322053,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":7},{\"at\":1799500322055,\"kind\":\"turn\",\"recognition\":0,\"storing\":9,\"judging\":2,\"speech\":15,\"total\":26},{\"at\":1799500322056,\"kind\":\"state\",\"event\":\"listen\",\"state\":\"WAITING\",\"questionIndex\":0,\"followUpCount\":0}]'),
(13,2,'[{\"at\":1799500322126,\"kind\":\"mark\",\"messageId\":13,\"judge\":\"offline\",\"verdicts\":[\"COVERED\",\"COVERED\"]}]'),
(14,2,'[{\"at\":1799500322072,\"kind\":\"state\",\"event\":\"answer\",\"state\":\"DECIDING\",\"questionIndex\":0,\"followUpCount\":0},{\"at\":1799500322079,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":3},{\"at\":1799500322124,\"kind\":\"verdicts\",\"judge\":\"offline\",\"verdicts\":[\"COVERED\",\"COVERED\"]},{\"at\":1799500322125,\"kind\":\"decision\",\"move\":\"NEXT\",\"reason\":\"every key point is covered\",\"point\":null,\"covered\":[0,1]},{\"at\":1799500322125,\"kind\":\"state\",\"event\":\"move_on\",\"state\":\"NEXT\",\"questionIndex\":0,\"followUpCount\":0},{\"at\":1799500322126,\"kind\":\"state\",\"event\":\"ask_next\",\"state\":\"ASKING\",\"questionIndex\":1,\"followUpCount\":0},{\"at\":1799500322145,\"kind\":\"turn\",\"recognition\":0,\"storing\":15,\"judging\":39,\"speech\":19,\"total\":73},{\"at\":1799500322146,\"kind\":\"state\",\"event\":\"listen\",\"state\":\"WAITING\",\"questionIndex\":1,\"followUpCount\":0}]'),
(15,2,'[{\"at\":1799500322170,\"kind\":\"state\",\"event\":\"answer\",\"state\":\"DECIDING\",\"questionIndex\":1,\"followUpCount\":0},{\"at\":1799500322179,\"kind\":\"decision\",\"move\":\"NEXT\",\"reason\":\"the student gave the question up\",\"point\":null,\"covered\":[]},{\"at\":1799500322179,\"kind\":\"state\",\"event\":\"move_on\",\"state\":\"NEXT\",\"questionIndex\":1,\"followUpCount\":0},{\"at\":1799500322179,\"kind\":\"state\",\"event\":\"ask_next\",\"state\":\"ASKING\",\"questionIndex\":2,\"followUpCount\":0},{\"at\":1799500322191,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":3},{\"at\":1799500322193,\"kind\":\"turn\",\"recognition\":0,\"storing\":9,\"judging\":1,\"speech\":7,\"total\":17},{\"at\":1799500322193,\"kind\":\"state\",\"event\":\"listen\",\"state\":\"WAITING\",\"questionIndex\":2,\"followUpCount\":0}]'),
(16,2,'[{\"at\":1799500322205,\"kind\":\"state\",\"event\":\"answer\",\"state\":\"DECIDING\",\"questionIndex\":2,\"followUpCount\":0},{\"at\":1799500322210,\"kind\":\"decision\",\"move\":\"NEXT\",\"reason\":\"the student gave the question up\",\"point\":null,\"covered\":[]},{\"at\":1799500322211,\"kind\":\"state\",\"event\":\"move_on\",\"state\":\"NEXT\",\"questionIndex\":2,\"followUpCount\":0},{\"at\":1799500322211,\"kind\":\"state\",\"event\":\"finish\",\"state\":\"FINISHED\",\"questionIndex\":2,\"followUpCount\":0}]'),
(17,2,'[{\"at\":1799500322223,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":6},{\"at\":1799500322225,\"kind\":\"turn\",\"recognition\":0,\"storing\":5,\"judging\":1,\"speech\":14,\"total\":20}]'),
(18,3,'[{\"at\":1799500322978,\"kind\":\"decision\",\"move\":\"OPEN\",\"reason\":\"\",\"point\":null,\"covered\":[]},{\"at\":1799500322983,\"kind\":\"state\",\"event\":\"begin\",\"state\":\"ASKING\",\"questionIndex\":0,\"followUpCount\":0},{\"at\":1799500323010,\"kind\":\"state\",\"event\":\"listen\",\"state\":\"WAITING\",\"questionIndex\":0,\"followUpCount\":0}]'),
(19,3,'[{\"at\":1799500323042,\"kind\":\"mark\",\"messageId\":20,\"judge\":\"offline\",\"verdicts\":[\"COVERED\",\"COVERED\"]}]'),
(20,3,'[{\"at\":1799500323023,\"kind\":\"state\",\"event\":\"answer\",\"state\":\"DECIDING\",\"questionIndex\":0,\"followUpCount\":0},{\"at\":1799500323040,\"kind\":\"verdicts\",\"judge\":\"offline\",\"verdicts\":[\"COVERED\",\"COVERED\"]},{\"at\":1799500323040,\"kind\":\"decision\",\"move\":\"NEXT\",\"reason\":\"every key point is covered\",\"point\":null,\"covered\":[0,1]},{\"at\":1799500323041,\"kind\":\"state\",\"event\":\"move_on\",\"state\":\"NEXT\",\"questionIndex\":0,\"followUpCount\":0},{\"at\":1799500323041,\"kind\":\"state\",\"event\":\"ask_next\",\"state\":\"ASKING\",\"questionIndex\":1,\"followUpCount\":0},{\"at\":1799500323057,\"kind\":\"turn\",\"recognition\":0,\"storing\":11,\"judging\":7,\"speech\":15,\"total\":33},{\"at\":1799500323057,\"kind\":\"state\",\"event\":\"listen\",\"state\":\"WAITING\",\"questionIndex\":1,\"followUpCount\":0}]'),
(21,3,'[{\"at\":1799500323072,\"kind\":\"state\",\"event\":\"answer\",\"state\":\"DECIDING\",\"questionIndex\":1,\"followUpCount\":0},{\"at\":1799500323082,\"kind\":\"decision\",\"move\":\"AGAIN\",\"reason\":\"not an answer: NOTHING\",\"point\":null,\"covered\":[]},{\"at\":1799500323083,\"kind\":\"state\",\"event\":\"ask_again\",\"state\":\"ASKING\",\"questionIndex\":1,\"followUpCount\":0},{\"at\":1799500323094,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":5},{\"at\":1799500323098,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":2},{\"at\":1799500323101,\"kind\":\"turn\",\"recognition\":0,\"storing\":9,\"judging\":2,\"speech\":14,\"total\":25},{\"at\":1799500323102,\"kind\":\"state\",\"event\":\"listen\",\"state\":\"WAITING\",\"questionIndex\":1,\"followUpCount\":0}]'),
(22,3,'[{\"at\":1799500323115,\"kind\":\"state\",\"event\":\"answer\",\"state\":\"DECIDING\",\"questionIndex\":1,\"followUpCount\":0},{\"at\":1799500323126,\"kind\":\"decision\",\"move\":\"AGAIN\",\"reason\":\"not an answer: NOTHING\",\"point\":null,\"covered\":[]},{\"at\":1799500323126,\"kind\":\"state\",\"event\":\"ask_again\",\"state\":\"ASKING\",\"questionIndex\":1,\"followUpCount\":0},{\"at\":1799500323136,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":5},{\"at\":1799500323143,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":1},{\"at\":1799500323146,\"kind\":\"turn\",\"recognition\":0,\"storing\":10,\"judging\":1,\"speech\":16,\"total\":27},{\"at\":1799500323146,\"kind\":\"state\",\"event\":\"listen\",\"state\":\"WAITING\",\"questionIndex\":1,\"followUpCount\":0}]'),
(23,3,'[{\"at\":1799500323158,\"kind\":\"state\",\"event\":\"answer\",\"state\":\"DECIDING\",\"questionIndex\":1,\"followUpCount\":0},{\"at\":1799500323169,\"kind\":\"decision\",\"move\":\"AGAIN\",\"reason\":\"not an answer: NOTHING\",\"point\":null,\"covered\":[]},{\"at\":1799500323170,\"kind\":\"state\",\"event\":\"ask_again\",\"state\":\"ASKING\",\"questionIndex\":1,\"followUpCount\":0},{\"at\":1799500323180,\"kind\":\"turn\",\"recognition\":0,\"storing\":10,\"judging\":1,\"speech\":9,\"total\":20},{\"at\":1799500323181,\"kind\":\"state\",\"event\":\"listen\",\"state\":\"WAITING\",\"questionIndex\":1,\"followUpCount\":0}]'),
(24,3,'[{\"at\":1799500323195,\"kind\":\"state\",\"event\":\"answer\",\"state\":\"DECIDING\",\"questionIndex\":1,\"followUpCount\":0},{\"at\":1799500323214,\"kind\":\"decision\",\"move\":\"AGAIN\",\"reason\":\"not an answer: NOTHING\",\"point\":null,\"covered\":[]},{\"at\":1799500323215,\"kind\":\"state\",\"event\":\"ask_again\",\"state\":\"ASKING\",\"questionIndex\":1,\"followUpCount\":0},{\"at\":1799500323230,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":4},{\"at\":1799500323235,\"kind\":\"turn\",\"recognition\":0,\"storing\":18,\"judging\":2,\"speech\":10,\"total\":30},{\"at\":1799500323235,\"kind\":\"state\",\"event\":\"listen\",\"state\":\"WAITING\",\"questionIndex\":1,\"followUpCount\":0}]'),
(25,3,'[{\"at\":1799500323250,\"kind\":\"state\",\"event\":\"answer\",\"state\":\"DECIDING\",\"questionIndex\":1,\"followUpCount\":0},{\"at\":1799500323261,\"kind\":\"decision\",\"move\":\"NEXT\",\"reason\":\"no answer after 4 further chances\",\"point\":null,\"covered\":[]},{\"at\":1799500323261,\"kind\":\"state\",\"event\":\"move_on\",\"state\":\"NEXT\",\"questionIndex\":1,\"followUpCount\":0},{\"at\":1799500323261,\"kind\":\"state\",\"event\":\"ask_next\",\"state\":\"ASKING\",\"questionIndex\":2,\"followUpCount\":0},{\"at\":1799500323276,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":11},{\"at\":1799500323279,\"kind\":\"turn\",\"recognition\":0,\"storing\":10,\"judging\":0,\"speech\":18,\"total\":28},{\"at\":1799500323279,\"kind\":\"state\",\"event\":\"listen\",\"state\":\"WAITING\",\"questionIndex\":2,\"followUpCount\":0}]'),
(26,3,'[{\"at\":1799500323290,\"kind\":\"state\",\"event\":\"answer\",\"state\":\"DECIDING\",\"questionIndex\":2,\"followUpCount\":0},{\"at\":1799500323301,\"kind\":\"decision\",\"move\":\"AGAIN\",\"reason\":\"not an answer: NOTHING\",\"point\":null,\"covered\":[]},{\"at\":1799500323301,\"kind\":\"state\",\"event\":\"ask_again\",\"state\":\"ASKING\",\"questionIndex\":2,\"followUpCount\":0},{\"at\":1799500323311,\"kind\":\"turn\",\"recognition\":0,\"storing\":11,\"judging\":0,\"speech\":10,\"total\":21},{\"at\":1799500323311,\"kind\":\"state\",\"event\":\"listen\",\"state\":\"WAITING\",\"questionIndex\":2,\"followUpCount\":0}]'),
(27,3,'[{\"at\":1799500323324,\"kind\":\"state\",\"event\":\"answer\",\"state\":\"DECIDING\",\"questionIndex\":2,\"followUpCount\":0},{\"at\":1799500323334,\"kind\":\"decision\",\"move\":\"AGAIN\",\"reason\":\"not an answer: NOTHING\",\"point\":null,\"covered\":[]},{\"at\":1799500323334,\"kind\":\"state\",\"event\":\"ask_again\",\"state\":\"ASKING\",\"questionIndex\":2,\"followUpCount\":0},{\"at\":1799500323342,\"kind\":\"turn\",\"recognition\":0,\"storing\":9,\"judging\":0,\"speech\":9,\"total\":18},{\"at\":1799500323342,\"kind\":\"state\",\"event\":\"listen\",\"state\":\"WAITING\",\"questionIndex\":2,\"followUpCount\":0}]'),
(28,3,'[{\"at\":1799500323361,\"kind\":\"state\",\"event\":\"answer\",\"state\":\"DECIDING\",\"questionIndex\":2,\"followUpCount\":0},{\"at\":1799500323368,\"kind\":\"decision\",\"move\":\"AGAIN\",\"reason\":\"not an answer: NOTHING\",\"point\":null,\"covered\":[]},{\"at\":1799500323368,\"kind\":\"state\",\"event\":\"ask_again\",\"state\":\"ASKING\",\"questionIndex\":2,\"followUpCount\":0},{\"at\":1799500323376,\"kind\":\"turn\",\"recognition\":0,\"storing\":8,\"judging\":0,\"speech\":8,\"total\":16},{\"at\":1799500323376,\"kind\":\"state\",\"event\":\"listen\",\"state\":\"WAITING\",\"questionIndex\":2,\"followUpCount\":0}]'),
(29,3,'[{\"at\":1799500323391,\"kind\":\"state\",\"event\":\"answer\",\"state\":\"DECIDING\",\"questionIndex\":2,\"followUpCount\":0},{\"at\":1799500323412,\"kind\":\"decision\",\"move\":\"AGAIN\",\"reason\":\"not an answer: NOTHING\",\"point\":null,\"covered\":[]},{\"at\":1799500323412,\"kind\":\"state\",\"event\":\"ask_again\",\"state\":\"ASKING\",\"questionIndex\":2,\"followUpCount\":0},{\"at\":1799500323420,\"kind\":\"turn\",\"recognition\":1,\"storing\":21,\"judging\":0,\"speech\":8,\"total\":30},{\"at\":1799500323420,\"kind\":\"state\",\"event\":\"listen\",\"state\":\"WAITING\",\"questionIndex\":2,\"followUpCount\":0}]'),
(30,3,'[{\"at\":1799500323436,\"kind\":\"state\",\"event\":\"answer\",\"state\":\"DECIDING\",\"questionIndex\":2,\"followUpCount\":0},{\"at\":1799500323448,\"kind\":\"decision\",\"move\":\"NEXT\",\"reason\":\"no answer after 4 further chances\",\"point\":null,\"covered\":[]},{\"at\":1799500323449,\"kind\":\"state\",\"event\":\"move_on\",\"state\":\"NEXT\",\"questionIndex\":2,\"followUpCount\":0},{\"at\":1799500323449,\"kind\":\"state\",\"event\":\"finish\",\"state\":\"FINISHED\",\"questionIndex\":2,\"followUpCount\":0}]'),
(31,3,'[{\"at\":1799500323460,\"kind\":\"turn\",\"recognition\":1,\"storing\":13,\"judging\":1,\"speech\":0,\"total\":15}]'),
(32,4,'[{\"at\":1799500324203,\"kind\":\"decision\",\"move\":\"OPEN\",\"reason\":\"\",\"point\":null,\"covered\":[]},{\"at\":1799500324220,\"kind\":\"state\",\"event\":\"begin\",\"state\":\"ASKING\",\"questionIndex\":0,\"followUpCount\":0},{\"at\":1799500324225,\"kind\":\"state\",\"event\":\"listen\",\"state\":\"WAITING\",\"questionIndex\":0,\"followUpCount\":0}]'),
(33,4,'[{\"at\":1799500324256,\"kind\":\"mark\",\"messageId\":43,\"judge\":\"offline\",\"verdicts\":[\"COVERED\",\"COVERED\"]}]'),
(34,4,'[{\"at\":1799500324238,\"kind\":\"state\",\"event\":\"answer\",\"state\":\"DECIDING\",\"questionIndex\":0,\"followUpCount\":0},{\"at\":1799500324251,\"kind\":\"verdicts\",\"judge\":\"offline\",\"verdicts\":[\"COVERED\",\"COVERED\"]},{\"at\":1799500324251,\"kind\":\"decision\",\"move\":\"NEXT\",\"reason\":\"every key point is covered\",\"point\":null,\"covered\":[0,1]},{\"at\":1799500324251,\"kind\":\"state\",\"event\":\"move_on\",\"state\":\"NEXT\",\"questionIndex\":0,\"followUpCount\":0},{\"at\":1799500324256,\"kind\":\"state\",\"event\":\"ask_next\",\"state\":\"ASKING\",\"questionIndex\":1,\"followUpCount\":0},{\"at\":1799500324267,\"kind\":\"turn\",\"recognition\":0,\"storing\":9,\"judging\":5,\"speech\":16,\"total\":30},{\"at\":1799500324268,\"kind\":\"state\",\"event\":\"listen\",\"state\":\"WAITING\",\"questionIndex\":1,\"followUpCount\":0}]'),
(35,4,'[{\"at\":1799500324279,\"kind\":\"state\",\"event\":\"answer\",\"state\":\"DECIDING\",\"questionIndex\":1,\"followUpCount\":0},{\"at\":1799500324285,\"kind\":\"decision\",\"move\":\"AGAIN\",\"reason\":\"not an answer: NOTHING\",\"point\":null,\"covered\":[]},{\"at\":1799500324286,\"kind\":\"state\",\"event\":\"ask_again\",\"state\":\"ASKING\",\"questionIndex\":1,\"followUpCount\":0},{\"at\":1799500324294,\"kind\":\"turn\",\"recognition\":0,\"storing\":8,\"judging\":0,\"speech\":8,\"total\":16},{\"at\":1799500324295,\"kind\":\"state\",\"event\":\"listen\",\"state\":\"WAITING\",\"questionIndex\":1,\"followUpCount\":0}]'),
(36,4,'[{\"at\":1799500324310,\"kind\":\"state\",\"event\":\"finish\",\"state\":\"FINISHED\",\"questionIndex\":1,\"followUpCount\":0}]'),
(37,5,'[{\"at\":1799500324409,\"kind\":\"decision\",\"move\":\"OPEN\",\"reason\":\"\",\"point\":null,\"covered\":[]},{\"at\":1799500324410,\"kind\":\"state\",\"event\":\"begin\",\"state\":\"ASKING\",\"questionIndex\":0,\"followUpCount\":0},{\"at\":1799500324429,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":9},{\"at\":1799500324430,\"kind\":\"state\",\"event\":\"listen\",\"state\":\"WAITING\",\"questionIndex\":0,\"followUpCount\":0}]'),
(38,5,'[{\"at\":1799500324442,\"kind\":\"state\",\"event\":\"answer\",\"state\":\"DECIDING\",\"questionIndex\":0,\"followUpCount\":0},{\"at\":1799500324451,\"kind\":\"decision\",\"move\":\"NEXT\",\"reason\":\"the question has no key points\",\"point\":null,\"covered\":[]},{\"at\":1799500324451,\"kind\":\"state\",\"event\":\"move_on\",\"state\":\"NEXT\",\"questionIndex\":0,\"followUpCount\":0},{\"at\":1799500324452,\"kind\":\"state\",\"event\":\"ask_next\",\"state\":\"ASKING\",\"questionIndex\":1,\"followUpCount\":0},{\"at\":1799500324456,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":11},{\"at\":1799500324459,\"kind\":\"turn\",\"recognition\":0,\"storing\":9,\"judging\":1,\"speech\":8,\"total\":18},{\"at\":1799500324459,\"kind\":\"state\",\"event\":\"listen\",\"state\":\"WAITING\",\"questionIndex\":1,\"followUpCount\":0}]'),
(39,5,'[{\"at\":1799500324496,\"kind\":\"mark\",\"messageId\":50,\"judge\":\"offline\",\"verdicts\":[\"COVERED\",\"COVERED\"]}]'),
(40,5,'[{\"at\":1799500324471,\"kind\":\"state\",\"event\":\"answer\",\"state\":\"DECIDING\",\"questionIndex\":1,\"followUpCount\":0},{\"at\":1799500324481,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":6},{\"at\":1799500324491,\"kind\":\"verdicts\",\"judge\":\"offline\",\"verdicts\":[\"COVERED\",\"COVERED\"]},{\"at\":1799500324491,\"kind\":\"decision\",\"move\":\"NEXT\",\"reason\":\"every key point is covered\",\"point\":null,\"covered\":[0,1]},{\"at\":1799500324495,\"kind\":\"state\",\"event\":\"move_on\",\"state\":\"NEXT\",\"questionIndex\":1,\"followUpCount\":0},{\"at\":1799500324496,\"kind\":\"state\",\"event\":\"ask_next\",\"state\":\"ASKING\",\"questionIndex\":2,\"followUpCount\":0},{\"at\":1799500324510,\"kind\":\"turn\",\"recognition\":0,\"storing\":13,\"judging\":9,\"speech\":18,\"total\":40},{\"at\":1799500324511,\"kind\":\"state\",\"event\":\"listen\",\"state\":\"WAITING\",\"questionIndex\":2,\"followUpCount\":0}]'),
(41,5,'[{\"at\":1799500324521,\"kind\":\"state\",\"event\":\"finish\",\"state\":\"FINISHED\",\"questionIndex\":2,\"followUpCount\":0}]'),
(42,6,'[{\"at\":1799500324649,\"kind\":\"decision\",\"move\":\"OPEN\",\"reason\":\"\",\"point\":null,\"covered\":[]},{\"at\":1799500324650,\"kind\":\"state\",\"event\":\"begin\",\"state\":\"ASKING\",\"questionIndex\":0,\"followUpCount\":0},{\"at\":1799500324665,\"kind\":\"state\",\"event\":\"listen\",\"state\":\"WAITING\",\"questionIndex\":0,\"followUpCount\":0}]'),
(43,6,'[{\"at\":1799500324700,\"kind\":\"mark\",\"messageId\":53,\"judge\":\"offline\",\"verdicts\":[\"COVERED\",\"MISSED\"]}]'),
(44,6,'[{\"at\":1799500324678,\"kind\":\"state\",\"event\":\"answer\",\"state\":\"DECIDING\",\"questionIndex\":0,\"followUpCount\":0},{\"at\":1799500324688,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":7},{\"at\":1799500324697,\"kind\":\"verdicts\",\"judge\":\"offline\",\"verdicts\":[\"COVERED\",\"MISSED\"]},{\"at\":1799500324698,\"kind\":\"decision\",\"move\":\"FOLLOW_UP\",\"reason\":\"the heaviest key point still open is: 同一进程内的线程共享内存\",\"point\":1,\"covered\":[0]},{\"at\":1799500324698,\"kind\":\"state\",\"event\":\"follow_up\",\"state\":\"FOLLOW_UP\",\"questionIndex\":0,\"followUpCount\":1},{\"at\":1799500324714,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":4},{\"at\":1799500324715,\"kind\":\"turn\",\"recognition\":0,\"storing\":13,\"judging\":8,\"speech\":17,\"total\":38},{\"at\":1799500324715,\"kind\":\"state\",\"event\":\"listen\",\"state\":\"WAITING\",\"questionIndex\":0,\"followUpCount\":1}]'),
(45,6,'[{\"at\":1799500324743,\"kind\":\"state\",\"event\":\"answer\",\"state\":\"DECIDING\",\"questionIndex\":0,\"followUpCount\":1},{\"at\":1799500324754,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":1},{\"at\":1799500324754,\"kind\":\"decision\",\"move\":\"ANOTHER_TRY\",\"reason\":\"the student asked for another try\",\"point\":null,\"covered\":[0]},{\"at\":1799500324755,\"kind\":\"state\",\"event\":\"ask_again\",\"state\":\"ASKING\",\"questionIndex\":0,\"followUpCount\":1},{\"at\":1799500324775,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":11},{\"at\":1799500324777,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":2},{\"at\":1799500324781,\"kind\":\"turn\",\"recognition\":0,\"storing\":12,\"judging\":1,\"speech\":16,\"total\":29},{\"at\":1799500324781,\"kind\":\"state\",\"event\":\"listen\",\"state\":\"WAITING\",\"questionIndex\":0,\"followUpCount\":1}]'),
(46,6,'[{\"at\":1799500324847,\"kind\":\"mark\",\"messageId\":57,\"judge\":\"offline\",\"verdicts\":[\"COVERED\",\"COVERED\"]}]'),
(47,6,'[{\"at\":1799500324796,\"kind\":\"state\",\"event\":\"answer\",\"state\":\"DECIDING\",\"questionIndex\":0,\"followUpCount\":1},{\"at\":1799500324808,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":12},{\"at\":1799500324846,\"kind\":\"verdicts\",\"judge\":\"offline\",\"verdicts\":[\"COVERED\",\"COVERED\"]},{\"at\":1799500324846,\"kind\":\"decision\",\"move\":\"NEXT\",\"reason\":\"every key point is covered\",\"point\":null,\"covered\":[0,1]},{\"at\":1799500324847,\"kind\":\"state\",\"event\":\"move_on\",\"state\":\"NEXT\",\"questionIndex\":0,\"followUpCount\":1},{\"at\":1799500324847,\"kind\":\"state\",\"event\":\"ask_next\",\"state\":\"ASKING\",\"questionIndex\":1,\"followUpCount\":0},{\"at\":1799500324865,\"kind\":\"turn\",\"recognition\":1,\"storing\":25,\"judging\":29,\"speech\":19,\"total\":74},{\"at\":1799500324866,\"kind\":\"state\",\"event\":\"listen\",\"state\":\"WAITING\",\"questionIndex\":1,\"followUpCount\":0}]'),
(48,6,'[{\"at\":1799500324879,\"kind\":\"state\",\"event\":\"finish\",\"state\":\"FINISHED\",\"questionIndex\":1,\"followUpCount\":0}]'),
(49,7,'[{\"at\":1799500325015,\"kind\":\"decision\",\"move\":\"OPEN\",\"reason\":\"\",\"point\":null,\"covered\":[]},{\"at\":1799500325016,\"kind\":\"state\",\"event\":\"begin\",\"state\":\"ASKING\",\"questionIndex\":0,\"followUpCount\":0},{\"at\":1799500325037,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":6},{\"at\":1799500325045,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":5},{\"at\":1799500325050,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":1},{\"at\":1799500325060,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":8},{\"at\":1799500325061,\"kind\":\"state\",\"event\":\"listen\",\"state\":\"WAITING\",\"questionIndex\":0,\"followUpCount\":0}]'),
(50,7,'[{\"at\":1799500325219,\"kind\":\"mark\",\"messageId\":60,\"judge\":\"offline\",\"verdicts\":[\"MISSED\",\"MISSED\"]}]'),
(51,7,'[{\"at\":1799500325078,\"kind\":\"state\",\"event\":\"answer\",\"state\":\"DECIDING\",\"questionIndex\":0,\"followUpCount\":0},{\"at\":1799500325083,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":11},{\"at\":1799500325112,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":19},{\"at\":1799500325120,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":4},{\"at\":1799500325125,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":4},{\"at\":1799500325128,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"tts\",\"ms\":2},{\"at\":1799500325217,\"kind\":\"verdicts\",\"judge\":\"offline\",\"verdicts\":[\"MISSED\",\"MISSED\"]},{\"at\":1799500325218,\"kind\":\"decision\",\"move\":\"FOLLOW_UP\",\"reason\":\"the heaviest key point still open is: Both sides agree on initial sequence numbers\",\"point\":0,\"covered\":[]},{\"at\":1799500325218,\"kind\":\"state\",\"event\":\"follow_up\",\"state\":\"FOLLOW_UP\",\"questionIndex\":0,\"followUpCount\":1},{\"at\":1799500325424,\"kind\":\"turn\",\"recognition\":1,\"storing\":39,\"judging\":101,\"speech\":204,\"total\":345},{\"at\":1799500325425,\"kind\":\"state\",\"event\":\"listen\",\"state\":\"WAITING\",\"questionIndex\":0,\"followUpCount\":1}]'),
(52,7,'[{\"at\":1799500325864,\"kind\":\"state\",\"event\":\"finish\",\"state\":\"FINISHED\",\"questionIndex\":0,\"followUpCount\":1}]'),
(53,8,'[{\"at\":1799500326241,\"kind\":\"decision\",\"move\":\"OPEN\",\"reason\":\"\",\"point\":null,\"covered\":[]},{\"at\":1799500326243,\"kind\":\"state\",\"event\":\"begin\",\"state\":\"ASKING\",\"questionIndex\":0,\"followUpCount\":0},{\"at\":1799500326369,\"kind\":\"state\",\"event\":\"listen\",\"state\":\"WAITING\",\"questionIndex\":0,\"followUpCount\":0}]'),
(54,8,'[{\"at\":1799500326449,\"kind\":\"mark\",\"messageId\":63,\"judge\":\"offline\",\"verdicts\":[\"COVERED\",\"MISSED\"]}]'),
(55,8,'[{\"at\":1799500326420,\"kind\":\"state\",\"event\":\"answer\",\"state\":\"DECIDING\",\"questionIndex\":0,\"followUpCount\":0},{\"at\":1799500326436,\"kind\":\"decision\",\"move\":\"NEXT\",\"reason\":\"no follow-up is left\",\"point\":null,\"covered\":[]},{\"at\":1799500326437,\"kind\":\"state\",\"event\":\"move_on\",\"state\":\"NEXT\",\"questionIndex\":0,\"followUpCount\":0},{\"at\":1799500326437,\"kind\":\"state\",\"event\":\"ask_next\",\"state\":\"ASKING\",\"questionIndex\":1,\"followUpCount\":0},{\"at\":1799500326482,\"kind\":\"turn\",\"recognition\":0,\"storing\":18,\"judging\":4,\"speech\":29,\"total\":51},{\"at\":1799500326483,\"kind\":\"state\",\"event\":\"listen\",\"state\":\"WAITING\",\"questionIndex\":1,\"followUpCount\":0}]'),
(56,8,'[{\"at\":1799500326662,\"kind\":\"mark\",\"messageId\":65,\"judge\":\"offline\",\"verdicts\":[\"COVERED\",\"MISSED\"]}]'),
(57,8,'[{\"at\":1799500326639,\"kind\":\"state\",\"event\":\"answer\",\"state\":\"DECIDING\",\"questionIndex\":1,\"followUpCount\":0},{\"at\":1799500326652,\"kind\":\"decision\",\"move\":\"NEXT\",\"reason\":\"no follow-up is left\",\"point\":null,\"covered\":[]},{\"at\":1799500326652,\"kind\":\"state\",\"event\":\"move_on\",\"state\":\"NEXT\",\"questionIndex\":1,\"followUpCount\":0},{\"at\":1799500326653,\"kind\":\"state\",\"event\":\"ask_next\",\"state\":\"ASKING\",\"questionIndex\":2,\"followUpCount\":0},{\"at\":1799500326681,\"kind\":\"turn\",\"recognition\":0,\"storing\":13,\"judging\":1,\"speech\":23,\"total\":37},{\"at\":1799500326681,\"kind\":\"state\",\"event\":\"listen\",\"state\":\"WAITING\",\"questionIndex\":2,\"followUpCount\":0}]'),
(58,8,'[{\"at\":1799500326710,\"kind\":\"state\",\"event\":\"answer\",\"state\":\"DECIDING\",\"questionIndex\":2,\"followUpCount\":0},{\"at\":1799500326722,\"kind\":\"decision\",\"move\":\"NEXT\",\"reason\":\"no follow-up is left\",\"point\":null,\"covered\":[]},{\"at\":1799500326723,\"kind\":\"state\",\"event\":\"move_on\",\"state\":\"NEXT\",\"questionIndex\":2,\"followUpCount\":0},{\"at\":1799500326723,\"kind\":\"state\",\"event\":\"finish\",\"state\":\"FINISHED\",\"questionIndex\":2,\"followUpCount\":0}]'),
(59,8,'[{\"at\":1799500326737,\"kind\":\"mark\",\"messageId\":67,\"judge\":\"offline\",\"verdicts\":[\"COVERED\",\"COVERED\"]}]'),
(60,8,'[{\"at\":1799500326747,\"kind\":\"turn\",\"recognition\":1,\"storing\":26,\"judging\":1,\"speech\":0,\"total\":28}]'),
(61,9,'[{\"at\":1799500327665,\"kind\":\"decision\",\"move\":\"OPEN\",\"reason\":\"\",\"point\":null,\"covered\":[]},{\"at\":1799500327666,\"kind\":\"state\",\"event\":\"begin\",\"state\":\"ASKING\",\"questionIndex\":0,\"followUpCount\":0},{\"at\":1799500327681,\"kind\":\"state\",\"event\":\"listen\",\"state\":\"WAITING\",\"questionIndex\":0,\"followUpCount\":0}]'),
(62,9,'[{\"at\":1799500327769,\"kind\":\"mark\",\"messageId\":70,\"judge\":\"offline\",\"verdicts\":[\"MISSED\",\"MISSED\"]}]'),
(63,9,'[{\"at\":1799500327716,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"asr\",\"ms\":5},{\"at\":1799500327718,\"kind\":\"state\",\"event\":\"answer\",\"state\":\"DECIDING\",\"questionIndex\":0,\"followUpCount\":0},{\"at\":1799500327741,\"kind\":\"decision\",\"move\":\"NEXT\",\"reason\":\"no follow-up is left\",\"point\":null,\"covered\":[]},{\"at\":1799500327742,\"kind\":\"state\",\"event\":\"move_on\",\"state\":\"NEXT\",\"questionIndex\":0,\"followUpCount\":0},{\"at\":1799500327742,\"kind\":\"state\",\"event\":\"ask_next\",\"state\":\"ASKING\",\"questionIndex\":1,\"followUpCount\":0},{\"at\":1799500327778,\"kind\":\"turn\",\"recognition\":14,\"storing\":23,\"judging\":0,\"speech\":31,\"total\":68},{\"at\":1799500327778,\"kind\":\"state\",\"event\":\"listen\",\"state\":\"WAITING\",\"questionIndex\":1,\"followUpCount\":0}]'),
(64,9,'[{\"at\":1799500327809,\"kind\":\"state\",\"event\":\"answer\",\"state\":\"DECIDING\",\"questionIndex\":1,\"followUpCount\":0},{\"at\":1799500327822,\"kind\":\"decision\",\"move\":\"NEXT\",\"reason\":\"no follow-up is left\",\"point\":null,\"covered\":[]},{\"at\":1799500327822,\"kind\":\"state\",\"event\":\"move_on\",\"state\":\"NEXT\",\"questionIndex\":1,\"followUpCount\":0},{\"at\":1799500327822,\"kind\":\"state\",\"event\":\"ask_next\",\"state\":\"ASKING\",\"questionIndex\":2,\"followUpCount\":0},{\"at\":1799500327843,\"kind\":\"turn\",\"recognition\":0,\"storing\":16,\"judging\":2,\"speech\":18,\"total\":36},{\"at\":1799500327843,\"kind\":\"state\",\"event\":\"listen\",\"state\":\"WAITING\",\"questionIndex\":2,\"followUpCount\":0}]'),
(65,9,'[{\"at\":1799500327853,\"kind\":\"mark\",\"messageId\":72,\"judge\":\"offline\",\"verdicts\":[\"COVERED\",\"COVERED\"]}]'),
(66,9,'[{\"at\":1799500327879,\"kind\":\"state\",\"event\":\"answer\",\"state\":\"DECIDING\",\"questionIndex\":2,\"followUpCount\":0},{\"at\":1799500327899,\"kind\":\"decision\",\"move\":\"NEXT\",\"reason\":\"no follow-up is left\",\"point\":null,\"covered\":[]},{\"at\":1799500327900,\"kind\":\"state\",\"event\":\"move_on\",\"state\":\"NEXT\",\"questionIndex\":2,\"followUpCount\":0},{\"at\":1799500327903,\"kind\":\"state\",\"event\":\"finish\",\"state\":\"FINISHED\",\"questionIndex\":2,\"followUpCount\":0}]'),
(67,9,'[{\"at\":1799500327912,\"kind\":\"mark\",\"messageId\":74,\"judge\":\"offline\",\"verdicts\":[\"COVERED\",\"MISSED\"]}]'),
(68,9,'[{\"at\":1799500327935,\"kind\":\"turn\",\"recognition\":0,\"storing\":21,\"judging\":1,\"speech\":0,\"total\":22}]'),
(69,9,'[{\"at\":1799500328732,\"kind\":\"mark\",\"messageId\":70,\"judge\":\"offline\",\"verdicts\":[\"COVERED\",\"COVERED\"]}]'),
(70,10,'[{\"at\":1799500328989,\"kind\":\"decision\",\"move\":\"OPEN\",\"reason\":\"\",\"point\":null,\"covered\":[]},{\"at\":1799500328990,\"kind\":\"state\",\"event\":\"begin\",\"state\":\"ASKING\",\"questionIndex\":0,\"followUpCount\":0},{\"at\":1799500329005,\"kind\":\"state\",\"event\":\"listen\",\"state\":\"WAITING\",\"questionIndex\":0,\"followUpCount\":0}]'),
(71,10,'[{\"at\":1799500329047,\"kind\":\"mark\",\"messageId\":77,\"judge\":\"offline\",\"verdicts\":[\"COVERED\",\"COVERED\"]}]'),
(72,10,'[{\"at\":1799500329029,\"kind\":\"state\",\"event\":\"answer\",\"state\":\"DECIDING\",\"questionIndex\":0,\"followUpCount\":0},{\"at\":1799500329045,\"kind\":\"verdicts\",\"judge\":\"offline\",\"verdicts\":[\"COVERED\",\"COVERED\"]},{\"at\":1799500329046,\"kind\":\"decision\",\"move\":\"NEXT\",\"reason\":\"every key point is covered\",\"point\":null,\"covered\":[0,1]},{\"at\":1799500329046,\"kind\":\"state\",\"event\":\"move_on\",\"state\":\"NEXT\",\"questionIndex\":0,\"followUpCount\":0},{\"at\":1799500329047,\"kind\":\"state\",\"event\":\"ask_next\",\"state\":\"ASKING\",\"questionIndex\":1,\"followUpCount\":0},{\"at\":1799500329064,\"kind\":\"turn\",\"recognition\":1,\"storing\":8,\"judging\":9,\"speech\":16,\"total\":34},{\"at\":1799500329064,\"kind\":\"state\",\"event\":\"listen\",\"state\":\"WAITING\",\"questionIndex\":1,\"followUpCount\":0}]'),
(73,10,'[{\"at\":1799500329126,\"kind\":\"mark\",\"messageId\":79,\"judge\":\"offline\",\"verdicts\":[\"COVERED\",\"COVERED\"]}]'),
(74,10,'[{\"at\":1799500329086,\"kind\":\"state\",\"event\":\"answer\",\"state\":\"DECIDING\",\"questionIndex\":1,\"followUpCount\":0},{\"at\":1799500329122,\"kind\":\"verdicts\",\"judge\":\"offline\",\"verdicts\":[\"COVERED\",\"COVERED\"]},{\"at\":1799500329123,\"kind\":\"decision\",\"move\":\"NEXT\",\"reason\":\"every key point is covered\",\"point\":null,\"covered\":[0,1]},{\"at\":1799500329123,\"kind\":\"state\",\"event\":\"move_on\",\"state\":\"NEXT\",\"questionIndex\":1,\"followUpCount\":0},{\"at\":1799500329126,\"kind\":\"state\",\"event\":\"ask_next\",\"state\":\"ASKING\",\"questionIndex\":2,\"followUpCount\":0},{\"at\":1799500329135,\"kind\":\"turn\",\"recognition\":1,\"storing\":19,\"judging\":18,\"speech\":11,\"total\":49},{\"at\":1799500329135,\"kind\":\"state\",\"event\":\"listen\",\"state\":\"WAITING\",\"questionIndex\":2,\"followUpCount\":0}]'),
(75,10,'[{\"at\":1799500329182,\"kind\":\"mark\",\"messageId\":81,\"judge\":\"offline\",\"verdicts\":[\"COVERED\",\"MISSED\"]}]'),
(76,10,'[{\"at\":1799500329158,\"kind\":\"state\",\"event\":\"answer\",\"state\":\"DECIDING\",\"questionIndex\":2,\"followUpCount\":0},{\"at\":1799500329180,\"kind\":\"verdicts\",\"judge\":\"offline\",\"verdicts\":[\"COVERED\",\"MISSED\"]},{\"at\":1799500329180,\"kind\":\"decision\",\"move\":\"FOLLOW_UP\",\"reason\":\"the heaviest key point still open is: 接收方用滑动窗口控制流量\",\"point\":1,\"covered\":[0]},{\"at\":1799500329181,\"kind\":\"state\",\"event\":\"follow_up\",\"state\":\"FOLLOW_UP\",\"questionIndex\":2,\"followUpCount\":1},{\"at\":1799500329200,\"kind\":\"turn\",\"recognition\":0,\"storing\":21,\"judging\":5,\"speech\":18,\"total\":44},{\"at\":1799500329201,\"kind\":\"state\",\"event\":\"listen\",\"state\":\"WAITING\",\"questionIndex\":2,\"followUpCount\":1}]'),
(77,10,'[{\"at\":1799500329218,\"kind\":\"state\",\"event\":\"answer\",\"state\":\"DECIDING\",\"questionIndex\":2,\"followUpCount\":1},{\"at\":1799500329233,\"kind\":\"decision\",\"move\":\"NEXT\",\"reason\":\"no follow-up is left\",\"point\":null,\"covered\":[0]},{\"at\":1799500329234,\"kind\":\"state\",\"event\":\"move_on\",\"state\":\"NEXT\",\"questionIndex\":2,\"followUpCount\":1},{\"at\":1799500329235,\"kind\":\"state\",\"event\":\"finish\",\"state\":\"FINISHED\",\"questionIndex\":2,\"followUpCount\":1}]'),
(78,10,'[{\"at\":1799500329295,\"kind\":\"turn\",\"recognition\":0,\"storing\":16,\"judging\":1,\"speech\":0,\"total\":17}]'),
(79,10,'[{\"at\":1799500329299,\"kind\":\"mark\",\"messageId\":83,\"judge\":\"offline\",\"verdicts\":[\"MISSED\",\"COVERED\"]}]'),
(80,12,'[{\"at\":1799500330052,\"kind\":\"decision\",\"move\":\"OPEN\",\"reason\":\"\",\"point\":null,\"covered\":[]},{\"at\":1799500330053,\"kind\":\"state\",\"event\":\"begin\",\"state\":\"ASKING\",\"questionIndex\":0,\"followUpCount\":0},{\"at\":1799500330069,\"kind\":\"state\",\"event\":\"listen\",\"state\":\"WAITING\",\"questionIndex\":0,\"followUpCount\":0}]'),
(81,12,'[{\"at\":1799500330138,\"kind\":\"mark\",\"messageId\":86,\"judge\":\"offline\",\"verdicts\":[\"COVERED\",\"COVERED\"]}]'),
(82,12,'[{\"at\":1799500330106,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"asr\",\"ms\":5},{\"at\":1799500330111,\"kind\":\"state\",\"event\":\"answer\",\"state\":\"DECIDING\",\"questionIndex\":0,\"followUpCount\":0},{\"at\":1799500330136,\"kind\":\"verdicts\",\"judge\":\"offline\",\"verdicts\":[\"COVERED\",\"COVERED\"]},{\"at\":1799500330137,\"kind\":\"decision\",\"move\":\"NEXT\",\"reason\":\"every key point is covered\",\"point\":null,\"covered\":[0,1]},{\"at\":1799500330137,\"kind\":\"state\",\"event\":\"move_on\",\"state\":\"NEXT\",\"questionIndex\":0,\"followUpCount\":0},{\"at\":1799500330138,\"kind\":\"state\",\"event\":\"ask_next\",\"state\":\"ASKING\",\"questionIndex\":1,\"followUpCount\":0},{\"at\":1799500330158,\"kind\":\"turn\",\"recognition\":17,\"storing\":18,\"judging\":12,\"speech\":21,\"total\":68},{\"at\":1799500330158,\"kind\":\"state\",\"event\":\"listen\",\"state\":\"WAITING\",\"questionIndex\":1,\"followUpCount\":0}]'),
(83,12,'[{\"at\":1799500330208,\"kind\":\"mark\",\"messageId\":88,\"judge\":\"offline\",\"verdicts\":[\"COVERED\",\"MISSED\"]}]'),
(84,12,'[{\"at\":1799500330185,\"kind\":\"provider\",\"provider\":\"volcengine\",\"role\":\"asr\",\"ms\":6},{\"at\":1799500330187,\"kind\":\"state\",\"event\":\"answer\",\"state\":\"DECIDING\",\"questionIndex\":1,\"followUpCount\":0},{\"at\":1799500330203,\"kind\":\"verdicts\",\"judge\":\"offline\",\"verdicts\":[\"COVERED\",\"MISSED\"]},{\"at\":1799500330204,\"kind\":\"decision\",\"move\":\"FOLLOW_UP\",\"reason\":\"the heaviest key point still open is: 树的层数少，读盘次数也少\",\"point\":1,\"covered\":[0]},{\"at\":1799500330204,\"kind\":\"state\",\"event\":\"follow_up\",\"state\":\"FOLLOW_UP\",\"questionIndex\":1,\"followUpCount\":1},{\"at\":1799500330218,\"kind\":\"turn\",\"recognition\":12,\"storing\":15,\"judging\":3,\"speech\":11,\"total\":41},{\"at\":1799500330219,\"kind\":\"state\",\"event\":\"listen\",\"state\":\"WAITING\",\"questionIndex\":1,\"followUpCount\":1}]');
/*!40000 ALTER TABLE `mock_interview_timeline` ENABLE KEYS */;
DROP TABLE IF EXISTS `mock_interview_version`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `mock_interview_version` (
  `version_num` varchar(32) NOT NULL,
  PRIMARY KEY (`version_num`)
) ENGINE=InnoDB DEFAULT CHARSET=latin1 COLLATE=latin1_swedish_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

/*!40000 ALTER TABLE `mock_interview_version` DISABLE KEYS */;
INSERT INTO `mock_interview_version` VALUES
('0001');
/*!40000 ALTER TABLE `mock_interview_version` ENABLE KEYS */;
/*!40103 SET TIME_ZONE=@OLD_TIME_ZONE */;

/*!40101 SET SQL_MODE=@OLD_SQL_MODE */;
/*!40014 SET FOREIGN_KEY_CHECKS=@OLD_FOREIGN_KEY_CHECKS */;
/*!40014 SET UNIQUE_CHECKS=@OLD_UNIQUE_CHECKS */;
/*!40101 SET CHARACTER_SET_CLIENT=@OLD_CHARACTER_SET_CLIENT */;
/*!40101 SET CHARACTER_SET_RESULTS=@OLD_CHARACTER_SET_RESULTS */;
/*!40101 SET COLLATION_CONNECTION=@OLD_COLLATION_CONNECTION */;
/*!40111 SET SQL_NOTES=@OLD_SQL_NOTES */;

