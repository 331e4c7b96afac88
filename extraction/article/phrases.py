"""Lines that stand in and around articles without being part of them, told by their wording."""

import re
from functools import lru_cache
from itertools import islice

from extraction import pagers
from extraction.article.days import has_year, written_dates
from extraction.article.layout import Line, size_of
from extraction.article.values import PREFORMATTED

LONGEST_BYLINE = 240  # bytes: a date, a source, an author and a counter
LONGEST_DATELINE = 120  # bytes: a date and a name
LONGEST_NOTICE = 500  # bytes: a copyright notice or an offer of a newsletter
MOST_WORDS_OF_RANK = 3  # in lower case after a name, such as "senior writer"; a heading that begins "By" has more
LONGEST_LABEL = 60  # bytes: a heading over other stories

_SENTENCE_END = re.compile(r"(?:[。！？；]|(?<![AaPp]\.[Mm])[.!?])[\"”’]?$")
_AGE = (
    r"\b(?:\d+|an?|one) ?(?:sec(?:ond)?|min(?:ute)?|h(?:ou)?r|day|week|month|year|[mhd])s? ago\b"
    r"|\d+ ?(?:秒|分钟|分鐘|小时|小時|天|周|週|个月|個月|年)前(?:发布|更新)?(?!\w)"
    r"|(?:^|(?<=ed )|(?<=[:：·|])|(?<=[:：·|] ))(?:刚刚|剛剛|just now|yesterday|today|[昨今前]天)"
    r"(?= ?(?:$|\d|at|[·|.]))"
)
_READ = "浏览|瀏覽|阅读|閱讀|点击|點擊|访问|訪問|人气|人氣|评论|評論|点赞|播放"
_COUNTER = (
    rf"(?<!\w)(?:本文|文章)?(?:已被?)?(?:{_READ})(?:次数|次數|人数|人數|量|数|數|率)?\s?(?:[:：]|[(（]?\s?\d)"
    rf"|\d万?\s?(?:人次?|次|条)?(?:{_READ})(?!\w)"
    r"|\b(?:views|hits|visits|reads|comments|likes)\s?[:(]\s?[\d,.]+k?(?![\d,.]| (?:in|a|per) )"
    r"|(?:^|[|·•] ?)[\d,.]+k? (?:views?|hits|reads|comments?|likes|shares|min(?:ute)?s? read)(?! [a-z])"
)
_LONE_COUNTER = (
    r"(?:this \w+ has been )?(?:viewed|read|visited) [\d,]+ times|(?:you are )?visitor (?:number |no\. ?|#)?[\d,]+"
    r"|page generated in [\d.]+ ?\w+|[您你]是.{,4}第 ?\d+ ?位.{2,3}"
)
_FIELD = re.compile(
    r"(?<![^\W\d])(?:文章|信息|本文|稿件|责任|責任)?(?:来源|來源|作者|责编|编辑|編輯|校对|审核|撰稿|供稿)\s?[:：|｜/]"
    r"|(?:发布|發[布佈]|发表|發表|更新|添加)(?:时间|時間|日期|于|於)\s?[:：\d]|(?<!\w)字[号號体體]\s?[:：]|索\s?引\s?号"
    r"|[【\[]\s?(?:打印|关闭|字体|字号)"
)
_STAMP = r"^\W*(?:(?:this entry was |first )?(?:posted|published|submitted)|(?:last )?(?:updated|modified))\b"
_BYLINE = re.compile(
    rf"{_AGE}|{_COUNTER}|{_FIELD.pattern}|{_STAMP}(?:\W*$|.*(?:\d{{4}}|\d:\d| by | in ))"
    r"|^(?:written )?by:? (?!the |\d).*(?<!:)$"
)
_TICKING = re.compile(rf"(?:(?:{_STAMP}:? ?)?(?:about )?(?:{_AGE})|{_LONE_COUNTER})\W*")
# The lower-case words of a line that do not belong in a byline.
_WORDS = re.compile(
    r"(?<![\w'’./@-])(?!(?:by|on|at|in|and|an?|[ap]m|ago|was|entry|under|read|just|now|today|yesterday|\w+(?:sted|shed|ated)"
    r"|(?:sec(?:ond)?|min(?:ute)?|h(?:ou)?r|day|week|month|year|view|comment|hit|like|share)s?)\b)[a-z]{2,}\b(?![.@]\w)"
)
# The date of a deadline or a meeting is part of the text.
_EVENT_LABEL = re.compile(
    r"[^\d:：]{,20}(?:\b(?:deadline|due|when|starts?|ends?|clos\w+|open\w*|effective|expires?|meeting|event"
    r"|release date)"
    r"|会议|會議|活动|活動|截止|报名|報名|开[始标幕]|结束|有效|公示|考试|举[办行]|投标)[^\d:：]{,12}[:：]",
    re.IGNORECASE,
)
_COMMENTS = (
    r"(?:\d+ |no |reader |post a |add a |view )?(?:comments?|responses)(?: \(\d+\))?|leave a (?:comment|reply)"
    r"|(?:网友|我要|发表|全部|最新|热门|读者)?(?:评论|評論|留言)(?:列表|区)?(?:\W*\d+)?"
)
_COMMENTS_HEADING = re.compile(rf"\W*(?:{_COMMENTS})\W*")
_OTHER_STORIES = re.compile(
    r"\W*(?:(?:related|recommended|similar|popular|latest|recent|trending|more|other|top)"
    r"(?: (?:stories|articles?|posts?|news|links|content|coverage|reading|videos?|for you|now|(?:from|on|in) .*))?"
    r"|read (?:more|next|also)|also read|most (?:read|popular|viewed)|you (?:may|might) (?:also )?(?:like|enjoy|be).*"
    r"|further reading|don.t miss|up next|share(?: this.*)?|like this|tags?|topics|about the authors?"
    r"|(?:相关|相關|推荐|推薦|延伸|热门|熱門|最新|更多|精彩|往期|热点)+"
    r"(?:阅读|閱讀|新闻|新聞|文章|报道|報導|链接|連結|推荐|内容|资讯|信息|回顾|稿件|专题)"
    rf"|猜你喜欢|大家都在看|为你推荐|\w{{2,4}}排行榜?|分享到?|{_COMMENTS})\W*"
)
_POINTER = re.compile(
    r"\W*(?:(?:related|read (?:more|next|also)|also (?:read|see)|more|watch|see (?:also|more)|tags?|tagged|filed under"
    r"|previous|next)(?: \w+)?|[上下]一[篇条條页頁则]|相关阅读|推荐阅读|延伸阅读|标签|標籤|\w{2,4}位置|分享到) ?[:：|]"
)
_PROMPT = re.compile(
    r"\W*(?:(?:advert(?:isement)?|sponsored|ad|广告|loading|tweet|(?:story|article) continues below.*)\W*$"
    r"|copyright (?:©|\(c\)|\d)|(?:sign up|subscribe) (?:now|here|today|.*(?:our |newsletter|free|inbox))"
    r"|click here|like us on"
    r"|follow (?:us|\S+ \S+ on|@)|share (?:this|on)|(?:photo|image)(?: credit)?s?:.{,40}$"
    r"|(?:免责|免責|版权|版權|特别|郑重)?(?:声明|聲明)\s?[:：】]|(?:原标题|本文标题|本文链接|本文地址|原文链接)[:：]"
    r"|(?:打印|关闭|收藏|返回|举报)(?:本页|此页|窗口|顶部|首页)?\W*$)|©"
)
_NEEDS_SCRIPTS = re.compile(
    r"(?:enable|requires?|turn on|without|support|activ\w+|启用|开启|支持) ?(?:javascript|js\b|脚本)"
    r"|javascript (?:is|must|enabled|seems|disabled|aktiv|被|已)",
    re.IGNORECASE,
)
_OFFER = re.compile(
    r"subscri|sign (?:up|in)|log ?in|newsletter|inbox|e-?mail|password|cookie|donat|\b(?:our|your?)\b|abonn|suscr"
    "|订阅|訂閱|登[录錄入]|注册|註冊|关注|關注|扫码|二维码|本[网站文]|您"
)
_SMALL_PRINT = re.compile(
    "版[权權]所有(?![人者权權])|未经.{0,12}(?:授权|许可|允许).{0,12}转载|转载.{0,6}请注明|扫一扫.{0,6}(?:手机|关注|分享)"
    "|长按.{0,6}二维码|返回.{0,4}查看更多|用户上传并发布|ICP[备证] ?[0-9]|不代表本[网站]"
)


def is_byline(line: Line) -> bool:
    """Who wrote it, when, and how many have read it. A sentence that tells of such things is not one."""
    if line.size > LONGEST_BYLINE or line.role is PREFORMATTED:
        return False
    return _reads_as_byline(line.text)


def is_counter(line: Line) -> bool:
    return bool(re.search(_COUNTER, line.text.lower()))


def is_dateline(line: Line) -> bool:
    if line.size > LONGEST_DATELINE or line.role is PREFORMATTED or not has_year(line.text):
        return False
    if "，" in line.text or _is_sentence(line.text):
        return False
    return bool(written_dates(line.text)) and bool(line.linked or not _EVENT_LABEL.match(line.text))


def is_byline_or_date(line: Line) -> bool:
    return is_byline(line) or is_dateline(line)


def heads_other_stories(line: Line) -> bool:
    if line.size > LONGEST_LABEL or line.role is PREFORMATTED:
        return False
    return _is_label(line.text) and not line.text.endswith((".", "。"))


def heads_comments(line: Line) -> bool:
    if line.size > LONGEST_LABEL or line.is_link:
        return False
    return _is_label(line.text) and _COMMENTS_HEADING.fullmatch(line.text.lower()) is not None


def is_prompt(line: Line) -> bool:
    """What a site puts anywhere in a text: an offer, a button, a pager, an age, or "Read more: ..."."""
    if line.size > LONGEST_NOTICE or line.role is PREFORMATTED:
        return False
    text = line.text.lower()
    if _PROMPT.match(text) or (size_of(text) <= LONGEST_LABEL and _TICKING.fullmatch(text)):
        return True
    if (line.linked or not line.prose) and _POINTER.match(text):
        return True
    return line.linked > 0 and not line.cells and pagers.is_pager(text)


def is_notice(line: Line) -> bool:
    """A prompt, or the small print under a text. In the middle of one, the same words are its subject."""
    if line.size > LONGEST_NOTICE or line.role is PREFORMATTED:
        return False
    if "ights reserved" in line.text or "ights Reserved" in line.text:
        return True
    return (not line.text.isascii() and bool(_SMALL_PRINT.search(line.text))) or is_prompt(line)


def turns_pages(line: Line) -> bool:
    return line.size <= LONGEST_BYLINE and not line.prose and pagers.speaks_of_pages(line.text)


def asks_for_scripts(text: str) -> bool:
    return _NEEDS_SCRIPTS.search(text) is not None


def addresses_reader(line: Line) -> bool:
    """As offers, forms and small print do. Articles may too, so this only settles a doubt."""
    return bool(_OFFER.search(line.text.lower())) or is_notice(line)


def _is_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-5:]))


# These are asked several times of a line, and a site has the same labels on each of its pages.


@lru_cache(maxsize=4096)
def _is_label(text: str) -> bool:
    """Over other stories, or over comments."""
    return _OTHER_STORIES.fullmatch(text.lower()) is not None


@lru_cache(maxsize=4096)
def _reads_as_byline(written: str) -> bool:
    text = written.lower()
    if _is_sentence(written):
        return False
    most_words = MOST_WORDS_OF_RANK if "by " in text else 1
    if text.isascii() and any(islice(_WORDS.finditer(written), most_words, None)):
        return False
    return bool((_FIELD if "，" in text else _BYLINE).search(text))
