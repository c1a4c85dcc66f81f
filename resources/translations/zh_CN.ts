<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>QObject</name>
    <message>
      <source>where to save: a .xlsx, .csv, .json, .jsonl or .sqlite file, or a database's address</source>
      <translation>保存位置：.xlsx、.csv、.json、.jsonl 或 .sqlite 文件，或数据库地址</translation>
    </message>
    <message>
      <source>take the rows even if the recipe looks broken, or another key knows them</source>
      <translation>即使方案看似失效，或按另一个键已有这些行，也照样采用</translation>
    </message>
    <message>
      <source>Turn web pages into an Excel workbook. With no command, the window opens.</source>
      <translation>把网页变成 Excel 工作簿。不带命令时打开窗口。</translation>
    </message>
    <message>
      <source>Exit status: 0 complete; 1 failed pages, no rows or stopped; 2 bad input.</source>
      <translation>退出状态：0 完成；1 有页面失败、没有数据或已停止；2 输入有误。</translation>
    </message>
    <message>
      <source>print the version</source>
      <translation>显示版本号</translation>
    </message>
    <message>
      <source>{}.</source>
      <translation>{}。</translation>
    </message>
    <message>
      <source>run a recipe</source>
      <translation>运行方案</translation>
    </message>
    <message>
      <source>find a page's list and its next link, and collect them</source>
      <translation>找出页面上的列表及其下一页链接，并采集</translation>
    </message>
    <message>
      <source>also save the recipe that was found</source>
      <translation>同时保存找到的方案</translation>
    </message>
    <message>
      <source>open the practice site, or with -o collect its books</source>
      <translation>打开练习网站；加 -o 则采集其中的图书</translation>
    </message>
    <message>
      <source>print a page's links, one a line</source>
      <translation>列出页面上的链接，每行一个</translation>
    </message>
    <message>
      <source>leave out links to other sites</source>
      <translation>不列出指向其他网站的链接</translation>
    </message>
    <message>
      <source>keep a site's password or token in the system keyring</source>
      <translation>把网站的密码或令牌存入系统密钥环</translation>
    </message>
    <message>
      <source>as in the recipe, such as password</source>
      <translation>与方案中的名称一致，例如 password</translation>
    </message>
    <message>
      <source>show what is wrong with a site's certificate, or trust that one</source>
      <translation>显示网站证书的问题，或信任该证书</translation>
    </message>
    <message>
      <source>of the certificate to trust</source>
      <translation>要信任的证书的指纹</translation>
    </message>
    <message>
      <source>stop trusting it</source>
      <translation>不再信任该证书</translation>
    </message>
    <message>
      <source>run a recipe, and report what changed since the last time</source>
      <translation>运行方案，并报告自上次以来的更改</translation>
    </message>
    <message>
      <source>bring back a file and its history from before the last refresh</source>
      <translation>把文件及其历史恢复到上次刷新之前</translation>
    </message>
    <message>
      <source>convert a sitemap of the Web Scraper extension to a recipe</source>
      <translation>把 Web Scraper 扩展的站点地图转换为方案</translation>
    </message>
    <message>
      <source>the .toml file to write</source>
      <translation>要写入的 .toml 文件</translation>
    </message>
    <message>
      <source>start here instead; may be repeated</source>
      <translation>改从这个网址开始；可重复使用</translation>
    </message>
    <message>
      <source>search for this; may be repeated</source>
      <translation>搜索这个关键词；可重复使用</translation>
    </message>
    <message>
      <source>search for each keyword in a file</source>
      <translation>逐个搜索文件中的关键词</translation>
    </message>
    <message>
      <source>processes to use (default: as needed)</source>
      <translation>使用的进程数（默认：按需）</translation>
    </message>
    <message>
      <source>fetch on the workers of this Dask scheduler</source>
      <translation>在此 Dask 调度器的工作节点上获取页面</translation>
    </message>
    <message>
      <source>finish the last run, and retry its failed pages</source>
      <translation>完成上次的运行，并重试其中失败的页面</translation>
    </message>
    <message>
      <source>tells rows apart; may be repeated</source>
      <translation>用来区分各行的列；可重复使用</translation>
    </message>
    <message>
      <source>the number to chart, and to hold against limits</source>
      <translation>用来绘图并与界限比较的数字列</translation>
    </message>
    <message>
      <source>say when the number falls below this</source>
      <translation>数字低于此值时提示</translation>
    </message>
    <message>
      <source>say when the number rises above this</source>
      <translation>数字高于此值时提示</translation>
    </message>
    <message>
      <source>keep checking: 30m, 6h, 1d or 1w (default: once)</source>
      <translation>持续检查的间隔：30m、6h、1d 或 1w（默认：只检查一次）</translation>
    </message>
    <message>
      <source>tell this Apprise address of changes and trouble; may be repeated</source>
      <translation>把变化和故障通知到这个 Apprise 地址；可重复使用</translation>
    </message>
    <message>
      <source>start at the addresses in a .txt, .csv or .xlsx file</source>
      <translation>从 .txt、.csv 或 .xlsx 文件中的网址开始</translation>
    </message>
    <message>
      <source>the file's column to read, if that is unclear</source>
      <translation>不明确时，指定要读取文件的哪一列</translation>
    </message>
    <message>
      <source>put the file's other columns first in each row</source>
      <translation>把文件的其他列放在每行最前面</translation>
    </message>
    <message>
      <source>only the first N pages, with all their detail pages</source>
      <translation>只采集前 N 页及其全部详情页</translation>
    </message>
    <message>
      <source>also open what robots.txt forbids</source>
      <translation>也打开 robots.txt 禁止的页面</translation>
    </message>
    <message>
      <source>read the pages in PagePluck's own browser</source>
      <translation>用 PagePluck 自带的浏览器读取页面</translation>
    </message>
    <message>
      <source>"{}" is not a whole number of 1 or more</source>
      <translation>“{}”不是大于或等于 1 的整数</translation>
    </message>
    <message>
      <source>No list or table was found on {}. Open it in the window and click what you want.</source>
      <translation>在 {} 上没有找到列表或表格。请在窗口中打开它，再单击想要的内容。</translation>
    </message>
    <message>
      <source>Stopped.</source>
      <translation>已停止。</translation>
    </message>
    <message>
      <source>Give either one address, or a file of them with --urls. --keep-columns needs the file.</source>
      <translation>请给出一个网址，或用 --urls 给出网址文件。--keep-columns 需要该文件。</translation>
    </message>
    <message>
      <source>Columns: {}</source>
      <translation>列：{}</translation>
    </message>
    <message>
      <source>No secret was given, so nothing was kept. Type it, or pass it on standard input.</source>
      <translation>没有提供凭据，因此未保存任何内容。请键入凭据，或通过标准输入传入。</translation>
    </message>
    <message>
      <source>This computer has no keyring. Use a PAGEPLUCK_SECRET_* variable instead.</source>
      <translation>这台电脑没有密钥环。请改用 PAGEPLUCK_SECRET_* 环境变量。</translation>
    </message>
    <message>
      <source>The secret is in the system keyring.</source>
      <translation>凭据已存入系统密钥环。</translation>
    </message>
    <message>
      <source>{} and its history are as they were before the last refresh.</source>
      <translation>{} 及其历史已恢复到上次刷新之前。</translation>
    </message>
    <message>
      <source>The recipe would take the sitemap's place. Give it a name that ends in .toml.</source>
      <translation>方案会覆盖站点地图文件。请使用以 .toml 结尾的名称。</translation>
    </message>
    <message>
      <source>--keep-columns needs one table. Give it with either --urls or --keywords.</source>
      <translation>--keep-columns 需要一张表。请用 --urls 或 --keywords 之一给出。</translation>
    </message>
    <message>
      <source>Searches are read from: {}</source>
      <translation>搜索内容读取自：{}</translation>
    </message>
    <message>
      <source>Addresses are read from "{}". To use another column, name it with --column.</source>
      <translation>网址读取自“{}”。要改用其他列，请用 --column 指定。</translation>
    </message>
    <message>
      <source>No repair is proposed. {}</source>
      <translation>没有修复建议。{}</translation>
    </message>
    <message>
      <source>A repaired recipe is proposed in {}. If it is right, put it in the place of {}.</source>
      <translation>修复后的方案已写入 {}。确认无误后，请用它替换 {}。</translation>
    </message>
    <message>
      <source>No repair was found. Open the recipe in the window to mend it.</source>
      <translation>没有找到修复办法。请在窗口中打开方案进行修改。</translation>
    </message>
    <message>
      <source>The recipe is saved as {}.</source>
      <translation>方案已保存为 {}。</translation>
    </message>
    <message>
      <source>PagePluck does not get past that by itself. Start `pagepluck` and choose Resume: the window shows you the page, and then goes on.</source>
      <translation>PagePluck 不会自行通过这一步。请启动 `pagepluck` 并选择“继续运行”：窗口会显示该页面，待你处理后继续。</translation>
    </message>
    <message>
      <source>To go on and retry what failed, use `pagepluck run` with the same options and --resume.</source>
      <translation>要继续并重试失败的页面，请用相同的选项加上 --resume 执行 `pagepluck run`。</translation>
    </message>
    <message>
      <source>  Failed: {}</source>
      <translation>  失败：{}</translation>
    </message>
    <message>
      <source>  Failed: {}: {}</source>
      <translation>  失败：{}：{}</translation>
    </message>
    <message>
      <source>  And {:,} more. A workbook lists them all on a sheet of their own.</source>
      <translation>  另有 {:,} 个。工作簿中有一张单独的工作表列出全部。</translation>
    </message>
    <message>
      <source>To check: {} See {}</source>
      <translation>请检查：{} 参见 {}</translation>
    </message>
    <message>
      <source>Saved to {}</source>
      <translation>已保存到 {}</translation>
    </message>
    <message>
      <source>{} has no certificate. Give an address that starts with https://.</source>
      <translation>{} 没有证书。请提供以 https:// 开头的网址。</translation>
    </message>
    <message>
      <source>The certificate of {} is checked like any other.</source>
      <translation>{} 的证书将照常验证。</translation>
    </message>
    <message>
      <source>That certificate is now trusted for {}.</source>
      <translation>已为 {} 信任该证书。</translation>
    </message>
    <message>
      <source>
To trust it: pagepluck trust {} {}</source>
      <translation>
如要信任：pagepluck trust {} {}</translation>
    </message>
    <message>
      <source>The certificate of {} is trusted already.</source>
      <translation>{} 的证书已受信任。</translation>
    </message>
    <message>
      <source>A fingerprint has 64 hexadecimal digits. Leave it out to see the site's.</source>
      <translation>指纹应为 64 位十六进制数。不填指纹即可查看该网站的指纹。</translation>
    </message>
    <message>
      <source>Next check: {}. Ctrl+C ends the watch.</source>
      <translation>下次检查：{}。按 Ctrl+C 结束监控。</translation>
    </message>
    <message>
      <source>If the new rows are right as they are, check again with --accept.</source>
      <translation>如果新的数据确实无误，请加上 --accept 再检查一次。</translation>
    </message>
    <message>
      <source>its CSS selector is empty</source>
      <translation>它的 CSS 选择器是空的</translation>
    </message>
    <message>
      <source>PagePluck cannot read its CSS selector, {}</source>
      <translation>PagePluck 无法识别它的 CSS 选择器 {}</translation>
    </message>
    <message>
      <source>it names no attribute</source>
      <translation>它没有指定属性</translation>
    </message>
    <message>
      <source>none of its columns is included</source>
      <translation>它的列都未被选用</translation>
    </message>
    <message>
      <source>PagePluck cannot read its regex, {}</source>
      <translation>PagePluck 无法识别它的正则表达式 {}</translation>
    </message>
    <message>
      <source>{} is not a Web Scraper sitemap: {}. {}</source>
      <translation>{} 不是 Web Scraper 的站点地图：{}。{}</translation>
    </message>
    <message>
      <source>{} has over {:,} selectors. Split it into several sitemaps.</source>
      <translation>{} 的选择器超过 {:,} 个。请拆分成多个站点地图。</translation>
    </message>
    <message>
      <source>The sitemap {} cannot be opened: {}. Check its path.</source>
      <translation>无法打开站点地图 {}：{}。请检查路径。</translation>
    </message>
    <message>
      <source>{} is over {} MB, too large for a sitemap. {}</source>
      <translation>{} 超过 {} MB，对站点地图来说过大。{}</translation>
    </message>
    <message>
      <source>The sitemap {} is not UTF-8 text. Save it again as UTF-8.</source>
      <translation>站点地图 {} 不是 UTF-8 文本。请以 UTF-8 编码重新保存。</translation>
    </message>
    <message>
      <source>The sitemap {} is not valid JSON: {}. {}</source>
      <translation>站点地图 {} 不是有效的 JSON：{}。{}</translation>
    </message>
    <message>
      <source>In Web Scraper, choose "Export Sitemap" and save all of its text in a file.</source>
      <translation>请在 Web Scraper 中选择“Export Sitemap”，并把全部文本保存到文件中。</translation>
    </message>
    <message>
      <source>Add a selector that takes a value, and export it again.</source>
      <translation>请添加一个取值的选择器，再重新导出。</translation>
    </message>
    <message>
      <source>The sitemap {} has no selector that gives a column. {}</source>
      <translation>站点地图 {} 中没有能生成列的选择器。{}</translation>
    </message>
    <message>
      <source>no other selector</source>
      <translation>未知的选择器</translation>
    </message>
    <message>
      <source>it is under {}, which the recipe does not open</source>
      <translation>它位于 {} 之下，而方案不会打开那里</translation>
    </message>
    <message>
      <source>"{}" is left out, because {}.</source>
      <translation>已略去“{}”，因为{}。</translation>
    </message>
    <message>
      <source>The start "{}" is left out, because it is not a web address.</source>
      <translation>已略去起始网址“{}”，因为它不是网址。</translation>
    </message>
    <message>
      <source>A user name and password are left out of a start address. Set them under Login.</source>
      <translation>起始网址中的用户名和密码已略去。请在“登录”中设置。</translation>
    </message>
    <message>
      <source>The website state setup is left out, with any password in it. Sign in or record those steps in Browse mode.</source>
      <translation>网站状态设置（website state setup）及其中的密码已略去。请在浏览模式下登录或录制这些步骤。</translation>
    </message>
    <message>
      <source>The recipe has no start address. Open the page in the window, or run it with --url.</source>
      <translation>方案没有起始网址。请在窗口中打开页面，或运行时加上 --url。</translation>
    </message>
    <message>
      <source>it has no type</source>
      <translation>它没有类型</translation>
    </message>
    <message>
      <source>PagePluck has nothing like its type, {}</source>
      <translation>PagePluck 没有与其类型 {} 对应的功能</translation>
    </message>
    <message>
      <source>it is nested more than {} deep</source>
      <translation>它的嵌套超过 {} 层</translation>
    </message>
    <message>
      <source>is taken as paging: of its matches, only the next page is opened</source>
      <translation>被视为翻页：在它的匹配项中只打开下一页</translation>
    </message>
    <message>
      <source>it has no selectors under it</source>
      <translation>它下面没有选择器</translation>
    </message>
    <message>
      <source>does not click or scroll, because {}</source>
      <translation>不会单击或滚动，因为{}</translation>
    </message>
    <message>
      <source>takes every element, not only the first {}</source>
      <translation>会取所有元素，而不只是前 {} 个</translation>
    </message>
    <message>
      <source>also keeps the rows that are there before its first click</source>
      <translation>也会保留首次单击之前已有的行</translation>
    </message>
    <message>
      <source>PagePluck does not click inside each row</source>
      <translation>PagePluck 不会在每一行内单击</translation>
    </message>
    <message>
      <source>clicks its buttons as page numbers; tabs or variants would be missed</source>
      <translation>会把按钮当作页码来单击；选项卡或不同款式会被漏掉</translation>
    </message>
    <message>
      <source>is on a page that both scrolls and turns: only the first scrolls, once</source>
      <translation>所在页面既要滚动又要翻页：只有第一页会滚动一次</translation>
    </message>
    <message>
      <source>its page already has another way to the next page</source>
      <translation>它所在的页面已有其他翻页方式</translation>
    </message>
    <message>
      <source>a recipe follows one link from a page, and "{}" is that one</source>
      <translation>方案在一个页面上只打开一种链接，而这里已经是“{}”</translation>
    </message>
    <message>
      <source>has its matches joined in one cell, not in a row each</source>
      <translation>的匹配项会合并到一个单元格，而不是各占一行</translation>
    </message>
    <message>
      <source>takes the link's own address; {} is not converted</source>
      <translation>会取链接本身的网址；{} 未转换</translation>
    </message>
    <message>
      <source>it is a second list on its page, and a recipe collects one</source>
      <translation>它是页面上的第二个列表，而一个方案只采集一个列表</translation>
    </message>
    <message>
      <source>Column</source>
      <translation>列</translation>
    </message>
    <message>
      <source>"{}" {}.</source>
      <translation>“{}”{}。</translation>
    </message>
    <message>
      <source>“{}” is the same in all {:,} rows: “{}”.</source>
      <translation>“{}”在全部 {:,} 行中都相同：“{}”。</translation>
    </message>
    <message>
      <source>Delete the column</source>
      <translation>删除此列</translation>
    </message>
    <message>
      <source>“{}” is filled at first, but empty in {:,} of the {:,} later rows.</source>
      <translation>“{0}”起初有值，但在后面的 {2:,} 行中有 {1:,} 行为空。</translation>
    </message>
    <message>
      <source>Cells of “{}” that are of another kind than the rest: {:,}, such as “{}”.</source>
      <translation>“{}”中与其余单元格类型不同的有 {:,} 个，例如“{}”。</translation>
    </message>
    <message>
      <source>Cells of “{}” with signs that only the site's own font can show: {:,}.</source>
      <translation>“{}”中含有只有该网站自己的字体才能显示的符号的单元格：{:,} 个。</translation>
    </message>
    <message>
      <source>Take them out</source>
      <translation>去掉这些符号</translation>
    </message>
    <message>
      <source>{} breaks off before its end. Open it to see why, then retry the failed pages.</source>
      <translation>{} 在结束前中断了。请打开它查看原因，然后重试失败的页面。</translation>
    </message>
    <message>
      <source>{} (“{}”) is laid out differently from the other pages, and its values were not found. Open it in the window and click them there too.</source>
      <translation>{}（“{}”）的版式与其他页面不同，未找到其中的值。请在窗口中打开它，并在那里也点击这些值。</translation>
    </message>
    <message>
      <source>{} is not the page that was asked for. It says “{}”. Open it to see why, then retry the failed pages.</source>
      <translation>{} 不是所请求的页面，上面写着“{}”。请打开它查看原因，然后重试失败的页面。</translation>
    </message>
    <message>
      <source>{} has no rows, though the list goes on. Open it to see why, then retry the failed pages.</source>
      <translation>{} 没有任何行，但列表并未结束。请打开它查看原因，然后重试失败的页面。</translation>
    </message>
    <message>
      <source>Paging ended at a page that says “{}”. Check that the list really ends there.</source>
      <translation>翻页在一个写着“{}”的页面结束。请确认列表确实到此为止。</translation>
    </message>
    <message>
      <source>{} only repeats an earlier page, though the list goes on. Retry the failed pages.</source>
      <translation>{} 只是重复了前面的页面，但列表并未结束。请重试失败的页面。</translation>
    </message>
    <message>
      <source>Page {:,} of the list led back to an earlier page. Check that the list really ends there.</source>
      <translation>列表的第 {:,} 页跳回了前面的页面。请确认列表确实到此为止。</translation>
    </message>
    <message>
      <source>Paging ended after {:,} empty pages in a row. Check that nothing comes later.</source>
      <translation>连续 {:,} 个空页面后翻页结束。请确认后面没有更多内容。</translation>
    </message>
    <message>
      <source>{} asks for your consent or choice before it goes on.</source>
      <translation>{} 要求你先表示同意或做出选择才能继续。</translation>
    </message>
    <message>
      <source>{} keeps showing another page than the one asked for: “{}”.</source>
      <translation>{} 一直显示并非所请求的页面：“{}”。</translation>
    </message>
    <message>
      <source>{} asks you to sign in.</source>
      <translation>{} 要求你登录。</translation>
    </message>
    <message>
      <source>{} has put up a check for robots.</source>
      <translation>{} 要求进行人机验证。</translation>
    </message>
    <message>
      <source>Pages on which a cell stayed empty after a request of their scripts had failed: {:,}. Check them for missing values, starting with {}</source>
      <translation>脚本请求失败后仍有单元格为空的页面：{:,} 个。请检查其中是否缺少值，先从这一页开始：{}</translation>
    </message>
    <message>
      <source>A style sheet did not arrive, so “{}” may hold text that the site hides. Compare it with the page, or run again later.</source>
      <translation>有样式表未能获取，因此“{}”可能含有网站隐藏的文字。请与页面对照，或稍后再运行。</translation>
    </message>
    <message>
      <source>Rows that the pages hide, taken as they may only be folded away: {:,}. To leave them out, press Leave them out in the preview, or set hidden_rows = "none".</source>
      <translation>页面隐藏但已采集（可能只是被折叠）的行：{:,}。要排除它们，请在预览中按“排除它们”，或设置 hidden_rows = "none"。</translation>
    </message>
    <message>
      <source>The run ended while {} was being sent, so it was not sent again. If that is safe, retry the failed pages.</source>
      <translation>运行在发送 {} 的过程中结束，因此没有再次发送。如果重复发送没有风险，请重试失败的页面。</translation>
    </message>
    <message>
      <source>The cluster could not read this page: {}</source>
      <translation>集群无法读取此页面：{}</translation>
    </message>
    <message>
      <source>The connection to the cluster was lost. Check it, then resume the run.</source>
      <translation>与集群的连接已断开。请检查连接，然后继续运行。</translation>
    </message>
    <message>
      <source>Its worker was shut down.</source>
      <translation>它所在的工作节点已关闭。</translation>
    </message>
    <message>
      <source>The cluster at {} cannot be used: {}. Check the address, such as tcp://host:8786, and that the scheduler has workers with this version of PagePluck.</source>
      <translation>无法使用位于 {} 的集群：{}。请检查地址（例如 tcp://host:8786），并确认调度器的工作节点装有同一版本的 PagePluck。</translation>
    </message>
    <message>
      <source>A worker process ended while it read this page, perhaps for lack of memory. Retry it.</source>
      <translation>工作进程在读取此页面时退出，可能是内存不足。请重试。</translation>
    </message>
    <message>
      <source>The style sheet {} did not arrive, and may hide some digits of “{}” in “{}”. Retry the failed pages later. If a browser shows that very figure, turn the checks off under Speed and manners.</source>
      <translation>样式表 {0} 未能获取，它可能隐藏了“{2}”中“{1}”的部分数字。请稍后重试失败的页面。如果浏览器显示的正是这个数，请在“速度与访问规则”中关闭检查。</translation>
    </message>
    <message>
      <source>The style sheet {} was not saved with the page, and may hide some digits of “{}” in “{}”. Save the page again as “Webpage, Complete”. If a browser shows that very figure, turn the checks off under Speed and manners.</source>
      <translation>样式表 {0} 没有随页面一起保存，它可能隐藏了“{2}”中“{1}”的部分数字。请以“网页，全部”格式重新保存该页面。如果浏览器显示的正是这个数，请在“速度与访问规则”中关闭检查。</translation>
    </message>
    <message>
      <source>{} had more values for “{}” than the one that was taken.</source>
      <translation>{}中“{}”的值不止已采集的那一个。</translation>
    </message>
    <message>
      <source>Take them all</source>
      <translation>全部采集</translation>
    </message>
    <message>
      <source>{} had “{}”, which no column takes.</source>
      <translation>{}含有“{}”，但没有任何列采集它。</translation>
    </message>
    <message>
      <source>Add the column</source>
      <translation>添加此列</translation>
    </message>
    <message>
      <source>{:,} of the {:,} pages that were sampled</source>
      <translation>抽查的 {1:,} 页中有 {0:,} 页</translation>
    </message>
    <message>
      <source>1 page</source>
      <translation>1 页</translation>
    </message>
    <message>
      <source>{:,} pages</source>
      <translation>{:,} 页</translation>
    </message>
    <message>
      <source>{:,} failed</source>
      <translation>{:,} 页失败</translation>
    </message>
    <message>
      <source>paused</source>
      <translation>已暂停</translation>
    </message>
    <message>
      <source>waiting for the site</source>
      <translation>正在等待网站</translation>
    </message>
    <message>
      <source>saving</source>
      <translation>正在保存</translation>
    </message>
    <message>
      <source>about {} left</source>
      <translation>还需约 {}</translation>
    </message>
    <message>
      <source>1 second</source>
      <translation>1 秒</translation>
    </message>
    <message>
      <source>{:.0f} seconds</source>
      <translation>{:.0f} 秒</translation>
    </message>
    <message>
      <source>{:.0f} minutes</source>
      <translation>{:.0f} 分钟</translation>
    </message>
    <message>
      <source>{:.1f} hours</source>
      <translation>{:.1f} 小时</translation>
    </message>
    <message>
      <source>{} The rows are kept: run again with resume=True to save them.</source>
      <translation>{}数据已保留：用 resume=True 再运行一次即可保存。</translation>
    </message>
    <message>
      <source>The number of {} is {}. Give 1 or more.</source>
      <translation>{} 的数量为 {}。请设为 1 或更大。</translation>
    </message>
    <message>
      <source>There was no run to resume, so this one began afresh.</source>
      <translation>没有可继续的运行，因此本次从头开始。</translation>
    </message>
    <message>
      <source>An earlier, unfinished run of this recipe, with {}, is kept. Resume or delete it under Past runs in the window.</source>
      <translation>此方案有一次未完成的运行（{}）仍保留着。可在窗口的“运行记录”中继续或删除。</translation>
    </message>
    <message>
      <source>A cluster needs Dask. In the source folder, run: pip install ".[cluster]"</source>
      <translation>使用集群需要 Dask。请在源代码文件夹中运行：pip install ".[cluster]"</translation>
    </message>
    <message>
      <source>Rows with “{}” before {} are left out.</source>
      <translation>“{}”早于 {} 的行已略去。</translation>
    </message>
    <message>
      <source>The site forgot the search at page {}, as its session changed. Retry the failed pages.</source>
      <translation>网站的会话已改变，到第 {} 页时丢失了搜索条件。请重试失败的页面。</translation>
    </message>
    <message>
      <source>{} could not be read: {!r}. This is a fault in PagePluck; please report it.</source>
      <translation>无法读取 {}：{!r}。这是 PagePluck 的程序错误，请反馈给我们。</translation>
    </message>
    <message>
      <source>Nothing was found.</source>
      <translation>没有找到任何内容。</translation>
    </message>
    <message>
      <source>The run ended before this row.</source>
      <translation>运行在这一行之前就结束了。</translation>
    </message>
    <message>
      <source>This row has nothing to search for.</source>
      <translation>这一行没有可搜索的内容。</translation>
    </message>
    <message>
      <source>This row has no address.</source>
      <translation>这一行没有网址。</translation>
    </message>
    <message>
      <source>{} gave {:,} of {:,}</source>
      <translation>{0} 应有 {2:,} 行，只得到 {1:,} 行</translation>
    </message>
    <message>
      <source>{} ended at page {:,} of {:,}</source>
      <translation>{} 在第 {:,} 页结束，共 {:,} 页</translation>
    </message>
    <message>
      <source>The menu no longer has these chosen categories, so they were not read: {}. Open the recipe and choose the categories again.</source>
      <translation>菜单中已没有这些选定的分类，因此未读取：{}。请打开方案并重新选择分类。</translation>
    </message>
    <message>
      <source>The list now goes on over more pages, and no next page is set: {}.</source>
      <translation>列表现在有多页，但未设置下一页：{}。</translation>
    </message>
    <message>
      <source>Rows are missing because a page of the list failed: {}.</source>
      <translation>由于列表的某一页失败，有行缺失：{}。</translation>
    </message>
    <message>
      <source>Fewer rows came than the site says it has: {}. It may show only its first results: narrow the search, or check the next-page link.</source>
      <translation>得到的行数少于网站标明的数量：{}。网站可能只显示前面一部分结果：请缩小搜索范围，或检查下一页链接。</translation>
    </message>
    <message>
      <source>The list kept changing while it was read, so rows may be missing: {}. Read it again, or sort it by something that stays, such as the name.</source>
      <translation>列表在读取期间不断变化，可能有行缺失：{}。请重新读取，或按名称等不变的内容排序。</translation>
    </message>
    <message>
      <source>Nothing was found for {}.</source>
      <translation>以下搜索没有结果：{}。</translation>
    </message>
    <message>
      <source>Lists that stated no total, and so were not checked: {:,}.</source>
      <translation>未标明总数、因而未核对的列表：{:,} 个。</translation>
    </message>
    <message>
      <source>Lists that changed during the run, and were read again: {:,}.</source>
      <translation>运行期间发生变化并已重新读取的列表：{:,} 个。</translation>
    </message>
    <message>
      <source>Rows left out because an earlier page had shown them: {:,}.</source>
      <translation>因前面的页面已显示过而略去的行：{:,} 行。</translation>
    </message>
    <message>
      <source>Results page</source>
      <translation>结果页</translation>
    </message>
    <message>
      <source>Stated total</source>
      <translation>标明的总数</translation>
    </message>
    <message>
      <source>Rows collected</source>
      <translation>采集到的行数</translation>
    </message>
    <message>
      <source>Category</source>
      <translation>分类</translation>
    </message>
    <message>
      <source>Found nothing</source>
      <translation>无结果</translation>
    </message>
    <message>
      <source>Incomplete</source>
      <translation>不完整</translation>
    </message>
    <message>
      <source>These searches led to no list, perhaps straight to their one result, and gave no row: {}.</source>
      <translation>这些搜索没有到达列表（可能直接跳到了唯一的结果），因此没有得到任何行：{}。</translation>
    </message>
    <message>
      <source>The site shows more than was read, as no next page is set: {}.</source>
      <translation>由于未设置下一页，网站上的内容比已读取的多：{}。</translation>
    </message>
    <message>
      <source>A number on the page suggests that the list is longer: {}.</source>
      <translation>页面上的某个数字表明列表可能更长：{}。</translation>
    </message>
    <message>
      <source>and {:,} more</source>
      <translation>另有 {:,} 个</translation>
    </message>
    <message>
      <source>The folder for runs, {}, cannot be made: {}. Name another in the environment variable PAGEPLUCK_DATA_DIR.</source>
      <translation>无法创建存放运行记录的文件夹 {}：{}。请用环境变量 PAGEPLUCK_DATA_DIR 另指定一个。</translation>
    </message>
    <message>
      <source>The run {} cannot be deleted: {}. Try again later.</source>
      <translation>无法删除运行记录 {}：{}。请稍后再试。</translation>
    </message>
    <message>
      <source>Searching for “{}”: {}</source>
      <translation>搜索“{}”：{}</translation>
    </message>
    <message>
      <source>Finding</source>
      <translation>发现的问题</translation>
    </message>
    <message>
      <source>Example page</source>
      <translation>示例页面</translation>
    </message>
    <message>
      <source>To check</source>
      <translation>待检查</translation>
    </message>
    <message>
      <source>This run is going on in another window or command. Let it end, or stop it.</source>
      <translation>此运行正在另一个窗口或命令中进行。请等它结束，或将其停止。</translation>
    </message>
    <message>
      <source>The run's record {} cannot be used: {}. If the disk is full, free some space and resume the run. If the file is damaged, delete it and run again.</source>
      <translation>无法使用运行记录 {}：{}。如果磁盘已满，请腾出空间后继续运行；如果文件已损坏，请删除后重新运行。</translation>
    </message>
    <message>
      <source>The run {} was made by a newer PagePluck. Update to open it.</source>
      <translation>运行记录 {} 由更新版本的 PagePluck 创建。请升级后再打开。</translation>
    </message>
    <message>
      <source>1 new row</source>
      <translation>1 行新数据</translation>
    </message>
    <message>
      <source>{:,} new rows</source>
      <translation>{:,} 行新数据</translation>
    </message>
    <message>
      <source>{} from {} in {}</source>
      <translation>{}，来自 {}，用时 {}</translation>
    </message>
    <message>
      <source>Paused with {}.</source>
      <translation>已暂停：{}。</translation>
    </message>
    <message>
      <source>Stopped with {}.</source>
      <translation>已停止：{}。</translation>
    </message>
    <message>
      <source>No rows were found: {} failed.</source>
      <translation>没有找到任何行：{}失败。</translation>
    </message>
    <message>
      <source>No rows were found, so nothing was saved.</source>
      <translation>没有找到任何行，因此未保存任何内容。</translation>
    </message>
    <message>
      <source>Incomplete: {}; {} failed.</source>
      <translation>不完整：{}；{}失败。</translation>
    </message>
    <message>
      <source>Incomplete: {}; a chosen category was not found.</source>
      <translation>不完整：{}；有选定的分类未找到。</translation>
    </message>
    <message>
      <source>Incomplete: {}; {:,} fewer than the site states.</source>
      <translation>不完整：{}；比网站标明的少 {:,} 行。</translation>
    </message>
    <message>
      <source>Incomplete: {}; the site has more.</source>
      <translation>不完整：{}；网站上还有更多。</translation>
    </message>
    <message>
      <source>Not saved: {}.</source>
      <translation>未保存：{}。</translation>
    </message>
    <message>
      <source>Done: {}.</source>
      <translation>完成：{}。</translation>
    </message>
    <message>
      <source>The recipe matches nothing on the pages. The site may have changed: open the recipe in the window and click the values again.</source>
      <translation>方案在页面上没有匹配到任何内容。网站可能已改版：请在窗口中打开方案，重新单击这些值。</translation>
    </message>
    <message>
      <source>Empty in every row: {}. If the page shows such a value, right-click the column in the preview and choose “Click a missed value”. If not, delete the column.</source>
      <translation>每一行都为空：{}。如果页面上有这样的值，请在预览中右键单击该列，选择“单击漏掉的值”。如果没有，请删除该列。</translation>
    </message>
    <message>
      <source>Some values look garbled in: {}. {}</source>
      <translation>以下列中有些值像是乱码：{}。{}</translation>
    </message>
    <message>
      <source>Western European</source>
      <translation>西欧语言</translation>
    </message>
    <message>
      <source>Chinese, simplified</source>
      <translation>简体中文</translation>
    </message>
    <message>
      <source>Chinese, traditional</source>
      <translation>繁体中文</translation>
    </message>
    <message>
      <source>Japanese</source>
      <translation>日语</translation>
    </message>
    <message>
      <source>Korean</source>
      <translation>韩语</translation>
    </message>
    <message>
      <source>Cyrillic</source>
      <translation>西里尔文</translation>
    </message>
    <message>
      <source>Central European</source>
      <translation>中欧语言</translation>
    </message>
    <message>
      <source>Greek</source>
      <translation>希腊语</translation>
    </message>
    <message>
      <source>Turkish</source>
      <translation>土耳其语</translation>
    </message>
    <message>
      <source>Hebrew</source>
      <translation>希伯来语</translation>
    </message>
    <message>
      <source>Arabic</source>
      <translation>阿拉伯语</translation>
    </message>
    <message>
      <source>Baltic</source>
      <translation>波罗的海语言</translation>
    </message>
    <message>
      <source>Vietnamese</source>
      <translation>越南语</translation>
    </message>
    <message>
      <source>Thai</source>
      <translation>泰语</translation>
    </message>
    <message>
      <source>The JSON stops before its end. Load it again; if it is a file, get a whole copy.</source>
      <translation>JSON 内容不完整。请重新加载；如果是文件，请换一份完整的。</translation>
    </message>
    <message>
      <source>a comma stands before {}</source>
      <translation>{} 前面多了一个逗号</translation>
    </message>
    <message>
      <source>{} does not belong there</source>
      <translation>此处不应出现 {}</translation>
    </message>
    <message>
      <source>The JSON is broken at line {}, column {}: {}. If it is a file, correct it there; if not, check the address.</source>
      <translation>JSON 第 {} 行第 {} 列有错：{}。如果是文件，请在该处改正；否则请检查网址。</translation>
    </message>
    <message>
      <source>The {} is nested more than {} levels deep, which is more than PagePluck reads. Ask the site for a smaller part of the data.</source>
      <translation>此 {} 的嵌套超过 {} 层，超出了 PagePluck 的读取上限。请向网站请求较小的一部分数据。</translation>
    </message>
    <message>
      <source>The site may declare the wrong encoding. Choose another under Encoding in the window, or set one, such as encoding = "gbk", under [fetch] in the recipe.</source>
      <translation>网站声明的编码可能有误。请在窗口的“编码”中另选一种，或在方案的 [fetch] 下设置，例如 encoding = "gbk"。</translation>
    </message>
    <message>
      <source>Line {:,} of the table opens a quote that is never closed. Correct the file.</source>
      <translation>表格第 {:,} 行的引号没有闭合。请修正文件。</translation>
    </message>
    <message>
      <source>{} cannot be read as a workbook. Open it in Excel to see whether it is damaged.</source>
      <translation>{} 无法作为工作簿读取。请用 Excel 打开，看它是否已损坏。</translation>
    </message>
    <message>
      <source>{} has more than {:,} cells, the limit for a table in a file. Download it instead.</source>
      <translation>{} 的单元格超过 {:,} 个，这是文件内表格的上限。请改为下载它。</translation>
    </message>
    <message>
      <source>The regex {} cannot be used: {}. To match a bracket or another special sign itself, put \ before it.</source>
      <translation>无法使用正则表达式 {}：{}。要匹配括号或其他特殊符号本身，请在它前面加 \。</translation>
    </message>
    <message>
      <source>The replacement {} cannot be used: {}. Write \1 for the first group.</source>
      <translation>无法使用替换内容 {}：{}。第一个分组请写作 \1。</translation>
    </message>
    <message>
      <source>The regex {} took over {:g} seconds on this page. Make it more exact, and avoid a repeat inside a repeat, such as (a+)+.</source>
      <translation>正则表达式 {} 在此页面上用时超过 {:g} 秒。请写得更精确，并避免 (a+)+ 这类嵌套的重复。</translation>
    </message>
    <message>
      <source>its entities grow to many times the size of the document</source>
      <translation>其中的实体展开后比文档本身大许多倍</translation>
    </message>
    <message>
      <source>The XML is broken at line {}: {}. If it is a file, correct it there; if not, load it again or check the address.</source>
      <translation>XML 第 {} 行有错：{}。如果是文件，请在该处改正；否则请重新加载或检查网址。</translation>
    </message>
    <message>
      <source>it calls a function that XPath 1.0 does not have. Check the function's name</source>
      <translation>它调用了 XPath 1.0 中没有的函数。请检查函数名</translation>
    </message>
    <message>
      <source>it has a name with a prefix. Write *[starts-with(name(), 'a:')] for a:*</source>
      <translation>其中有带前缀的名称。请把 a:* 写成 *[starts-with(name(), 'a:')]</translation>
    </message>
    <message>
      <source>it uses a $variable. Put the value itself there</source>
      <translation>它使用了 $ 变量。请直接写出值</translation>
    </message>
    <message>
      <source>a function has too many or too few arguments. Check its commas</source>
      <translation>某个函数的参数过多或过少。请检查逗号</translation>
    </message>
    <message>
      <source>a function or a / is given text or a number where it needs nodes. Check its arguments</source>
      <translation>某个函数或 / 需要节点，得到的却是文本或数字。请检查参数</translation>
    </message>
    <message>
      <source>The XPath {} cannot be used: {}.</source>
      <translation>无法使用 XPath {}：{}。</translation>
    </message>
    <message>
      <source>it is empty. Click a value in the page to get one</source>
      <translation>它是空的。单击页面中的一个值即可生成</translation>
    </message>
    <message>
      <source>a quote is never closed. Add the closing quote</source>
      <translation>有引号没有闭合。请补上后引号</translation>
    </message>
    <message>
      <source>a {} is never closed. Add the {}</source>
      <translation>有一个 {} 没有闭合。请补上 {}</translation>
    </message>
    <message>
      <source>a {} has no {} before it. Remove it or add the {}</source>
      <translation>有一个 {} 前面没有对应的 {}。请删除它，或补上 {}</translation>
    </message>
    <message>
      <source>it stops too soon. Add a name at the end</source>
      <translation>它没有写完。请在末尾补上名称</translation>
    </message>
    <message>
      <source>json(...) works only at the start. Put it first, and any test after it in [ ]</source>
      <translation>json(...) 只能用在开头。请把它放在最前面，条件写在其后的 [ ] 中</translation>
    </message>
    <message>
      <source>it is not valid XPath. A valid one looks like //a[@class='title']</source>
      <translation>它不是有效的 XPath。有效的写法如 //a[@class='title']</translation>
    </message>
    <message>
      <source>Cells given a leading ' so that Excel takes none for a formula</source>
      <translation>为免被 Excel 当作公式而在开头加了 ' 的单元格</translation>
    </message>
    <message>
      <source>MySQL or MariaDB</source>
      <translation>MySQL 或 MariaDB</translation>
    </message>
    <message>
      <source>Rows cannot be saved to {}:// addresses. Give a file's name, or one of {}.</source>
      <translation>无法把数据保存到 {}:// 地址。请提供文件名，或以下之一：{}。</translation>
    </message>
    <message>
      <source>The database's address cannot be read. Write it like {}://user@host:{}/database.</source>
      <translation>无法识别数据库地址。请写成 {}://user@host:{}/database 这样的形式。</translation>
    </message>
    <message>
      <source>Saving to {} needs the driver {}, which is not installed. In the source folder, run: pip install ".[{}]"</source>
      <translation>保存到 {} 需要驱动程序 {}，但尚未安装。请在源代码文件夹中运行：pip install ".[{}]"</translation>
    </message>
    <message>
      <source>a Redis database is named by a number, such as 0</source>
      <translation>Redis 数据库以数字命名，例如 0</translation>
    </message>
    <message>
      <source>The address {} names no database. Add its name after the last /.</source>
      <translation>地址 {} 中没有数据库名称。请在最后一个 / 之后加上名称。</translation>
    </message>
    <message>
      <source>Cells whose NUL characters were replaced, as PostgreSQL holds none</source>
      <translation>因 PostgreSQL 不支持 NUL 字符而替换了该字符的单元格</translation>
    </message>
    <message>
      <source>Values saved in the column "{}"</source>
      <translation>保存在“{}”列中的值</translation>
    </message>
    <message>
      <source>Other rows, which were in the table before and stay</source>
      <translation>表中原有并保留的其他行</translation>
    </message>
    <message>
      <source>Rows left out because an earlier row has the same key</source>
      <translation>因与前面的行关键列相同而略去的行</translation>
    </message>
    <message>
      <source>Rows that the database already had</source>
      <translation>数据库中已有的行</translation>
    </message>
    <message>
      <source>Rows updated</source>
      <translation>已更新的行</translation>
    </message>
    <message>
      <source>Rows cannot be saved to {}: {}. {}</source>
      <translation>无法把数据保存到 {}：{}。{}</translation>
    </message>
    <message>
      <source>Close any program that has the file open and check the disk's space, or choose another name.</source>
      <translation>请关闭正在使用该文件的程序并检查磁盘空间，或换一个名称。</translation>
    </message>
    <message>
      <source>Check the user name, the password and what that user may do.</source>
      <translation>请检查用户名、密码以及该用户的权限。</translation>
    </message>
    <message>
      <source>Check that the server is running, and its name and port.</source>
      <translation>请确认服务器正在运行，并检查其名称和端口。</translation>
    </message>
    <message>
      <source>Check the database's name and the table, or choose another table.</source>
      <translation>请检查数据库名称和数据表，或另选一个数据表。</translation>
    </message>
    <message>
      <source>The name "{}" does not say which kind of file to save. End it in {} or {}.</source>
      <translation>从名称“{}”看不出要保存的文件类型。请以 {} 或 {} 结尾。</translation>
    </message>
    <message>
      <source>The folder {} does not exist. Create it, or choose another.</source>
      <translation>文件夹 {} 不存在。请创建它，或另选一个。</translation>
    </message>
    <message>
      <source>{} cannot be saved: {}. {}</source>
      <translation>无法保存 {}：{}。{}</translation>
    </message>
    <message>
      <source>Free some space, or save to another disk. Any earlier file of that name is unchanged.</source>
      <translation>请腾出空间，或保存到其他磁盘。原有的同名文件未被改动。</translation>
    </message>
    <message>
      <source>If it is open in Excel, close it there and save again; or choose another name.</source>
      <translation>如果它在 Excel 中打开着，请关闭后再保存；也可以换一个名称。</translation>
    </message>
    <message>
      <source>Choose another folder or name.</source>
      <translation>请另选文件夹或名称。</translation>
    </message>
    <message>
      <source>Files saved, {} to {}</source>
      <translation>已保存的文件（{} 至 {}）</translation>
    </message>
    <message>
      <source>Files with later numbers, which are left from before</source>
      <translation>以前留下的、编号更靠后的文件</translation>
    </message>
    <message>
      <source>The lower level's rows are in {}.</source>
      <translation>下一层的行在 {} 中。</translation>
    </message>
    <message>
      <source>The changes are listed in {}.</source>
      <translation>更改已列在 {} 中。</translation>
    </message>
    <message>
      <source>{} cannot be refreshed in place: {}.</source>
      <translation>无法就地刷新 {}：{}。</translation>
    </message>
    <message>
      <source>Some rows share their {}, so “{}” does not show which of them each of its rows belongs to.</source>
      <translation>有些行的 {} 相同，因此从“{}”中看不出每一行属于其中哪一个。</translation>
    </message>
    <message>
      <source>Rows under “{}”</source>
      <translation>“{}”中的行数</translation>
    </message>
    <message>
      <source>The rows cannot be shown: {}. Free some space on the disk.</source>
      <translation>无法显示这些行：{}。请腾出磁盘空间。</translation>
    </message>
    <message>
      <source>The filter "{} {} {}"</source>
      <translation>筛选条件“{} {} {}”</translation>
    </message>
    <message>
      <source>{} needs a number or a date. Change the column's type, or the filter.</source>
      <translation>{}需要数字或日期。请更改该列的类型，或修改筛选条件。</translation>
    </message>
    <message>
      <source>{} does not give a {}. Write it like {}.</source>
      <translation>{}中的值不是{}。请写成 {} 这样的形式。</translation>
    </message>
    <message>
      <source>The rows cannot be compared: {}. Free some space on the disk.</source>
      <translation>无法比较各行：{}。请腾出磁盘空间。</translation>
    </message>
    <message>
      <source>Source address</source>
      <translation>来源网址</translation>
    </message>
    <message>
      <source>Page number</source>
      <translation>页码</translation>
    </message>
    <message>
      <source>Collected at</source>
      <translation>采集时间</translation>
    </message>
    <message>
      <source>Column "{}": {:,} kept as text, not being a {}, such as "{}".</source>
      <translation>“{}”列：有 {:,} 个值不是{}，已保留为文本，例如“{}”。</translation>
    </message>
    <message>
      <source>Column "{}" is saved as text, because of values such as "{}".</source>
      <translation>“{}”列已保存为文本，因为其中有“{}”这样的值。</translation>
    </message>
    <message>
      <source>Rows kept because a filter could not read their number or date: {:,}.</source>
      <translation>因筛选条件无法读取其数字或日期而保留的行：{:,}。</translation>
    </message>
    <message>
      <source>The output setting "{}" names the column "{}", which the recipe does not have. Choose from: {}.</source>
      <translation>输出设置“{}”指定了“{}”列，但方案中没有这一列。可选：{}。</translation>
    </message>
    <message>
      <source>Rows left out by the filters</source>
      <translation>被筛选条件略去的行</translation>
    </message>
    <message>
      <source>Rows left out as repeats</source>
      <translation>因重复而略去的行</translation>
    </message>
    <message>
      <source>Numbers and dates that Excel would change, kept as text</source>
      <translation>为免被 Excel 改动而保留为文本的数字和日期</translation>
    </message>
    <message>
      <source>Links past Excel's limits of number or length, kept as text</source>
      <translation>超出 Excel 的数量或长度限制、保留为文本的链接</translation>
    </message>
    <message>
      <source>the sheet “{}” has other columns than the recipe</source>
      <translation>工作表“{}”的列与方案的列不同</translation>
    </message>
    <message>
      <source>Status</source>
      <translation>状态</translation>
    </message>
    <message>
      <source>the sheet “{}” has no room beside its rows for another column</source>
      <translation>工作表“{}”的数据旁边没有空位可以再放一列</translation>
    </message>
    <message>
      <source>the sheet “{}” no longer has its headings</source>
      <translation>工作表“{}”的标题行已不存在</translation>
    </message>
    <message>
      <source>gone</source>
      <translation>消失</translation>
    </message>
    <message>
      <source>{} is now {}</source>
      <translation>{} 现在是 {}</translation>
    </message>
    <message>
      <source>empty</source>
      <translation>空</translation>
    </message>
    <message>
      <source>Notes</source>
      <translation>备注</translation>
    </message>
    <message>
      <source>the sheet “{}” has no room for all the rows</source>
      <translation>工作表“{}”放不下所有的行</translation>
    </message>
    <message>
      <source>Rows that have left the site, kept for your notes and marked</source>
      <translation>网站上已没有、因含有你的备注而保留并标记的行</translation>
    </message>
    <message>
      <source>Cells that you corrected on “{}”, and the site has changed too: {:,}. Yours stay. On the site, {}.</source>
      <translation>你在“{}”中改过、而网站也已改动的单元格：{:,} 个。保留的是你的值。在网站上，{}。</translation>
    </message>
    <message>
      <source>A formula or chart of yours reads “{}” only down to row {:,}, and the rows now end at {:,}. Give it the table's column, or a range with room to spare.</source>
      <translation>你的某个公式或图表只读取“{}”到第 {:,} 行，而数据现在到第 {:,} 行。请改为引用表格的整列，或留有余量的区域。</translation>
    </message>
    <message>
      <source>the program that saved it writes cells in a way that PagePluck cannot read</source>
      <translation>保存它的程序写单元格的方式 PagePluck 无法读取</translation>
    </message>
    <message>
      <source>another table touches the rows of “{}”, or lies under them</source>
      <translation>另一个表格紧挨着“{}”的数据，或位于其下方</translation>
    </message>
    <message>
      <source>cells are merged among the rows of “{}”</source>
      <translation>“{}”的数据中有合并的单元格</translation>
    </message>
    <message>
      <source>a formula among the rows of “{}” fills several cells</source>
      <translation>“{}”的数据中有公式填充了多个单元格</translation>
    </message>
    <message>
      <source>LibreOffice may still show the old results of your formulas. Press Ctrl+Shift+F9 there to work them out again.</source>
      <translation>LibreOffice 可能仍显示公式的旧结果。请在其中按 Ctrl+Shift+F9 重新计算。</translation>
    </message>
    <message>
      <source>it cannot be read as a workbook</source>
      <translation>无法把它作为工作簿读取</translation>
    </message>
    <message>
      <source>it counts its dates from 1904</source>
      <translation>它使用 1904 日期系统</translation>
    </message>
    <message>
      <source>it is an older version than the one that PagePluck last saved</source>
      <translation>它比 PagePluck 上次保存的版本旧</translation>
    </message>
    <message>
      <source>it has no sheet “{}”</source>
      <translation>它没有工作表“{}”</translation>
    </message>
    <message>
      <source>its rows are split over several sheets, and “{}” was edited</source>
      <translation>它的行分在几个工作表中，而“{}”被编辑过</translation>
    </message>
    <message>
      <source>You have edited the sheet “{}”, so it stays as it is, and is no longer updated.</source>
      <translation>你编辑过工作表“{}”，因此它保持原样，不再更新。</translation>
    </message>
    <message>
      <source>{} (continued)</source>
      <translation>{}（续）</translation>
    </message>
    <message>
      <source>{} (picture)</source>
      <translation>{}（图片）</translation>
    </message>
    <message>
      <source>Texts too long for a cell, which go on in the next column</source>
      <translation>单元格放不下、续写到下一列的文本</translation>
    </message>
    <message>
      <source>Row {:,}, column {:,} does not fit in a workbook. Save as .jsonl or .csv.</source>
      <translation>第 {:,} 行第 {:,} 列超出了工作簿的容量。请保存为 .jsonl 或 .csv。</translation>
    </message>
    <message>
      <source>Pictures after the first {:,}, which have no thumbnail</source>
      <translation>前 {:,} 张之后、没有缩略图的图片</translation>
    </message>
    <message>
      <source>Files that cannot be read as pictures, and have no thumbnail</source>
      <translation>无法作为图片读取、没有缩略图的文件</translation>
    </message>
    <message>
      <source>Address</source>
      <translation>网址</translation>
    </message>
    <message>
      <source>Reason</source>
      <translation>原因</translation>
    </message>
    <message>
      <source>Rows</source>
      <translation>数据行</translation>
    </message>
    <message>
      <source>Failed pages</source>
      <translation>失败的页面</translation>
    </message>
    <message>
      <source>Further sheets that the rows go on to</source>
      <translation>用来续写数据的其他工作表</translation>
    </message>
    <message>
      <source>Picture columns with no thumbnails, as they lack download = true</source>
      <translation>因未设置 download = true 而没有缩略图的图片列</translation>
    </message>
    <message>
      <source>At {:,} rows a sheet, the workbook would have over {:,} sheets. Allow more rows on each.</source>
      <translation>每张工作表 {:,} 行时，工作簿会超过 {:,} 张工作表。请增加每张的行数。</translation>
    </message>
    <message>
      <source>Column "{}": {}</source>
      <translation>“{}”列：{}</translation>
    </message>
    <message>
      <source>Paging cannot count on from "{}={}" at {}, because that is not a number. Name the part of the address that holds the page number.</source>
      <translation>无法从 {2} 的“{0}={1}”递增翻页，因为它不是数字。请指明网址中表示页码的部分。</translation>
    </message>
    <message>
      <source>the next page</source>
      <translation>下一页</translation>
    </message>
    <message>
      <source>The rows' regex has no group {}. Choose one it has.</source>
      <translation>行的正则表达式中没有分组 {}。请选择已有的分组。</translation>
    </message>
    <message>
      <source>The rows' XPath {} gives text or a number, but a row is an element. Let it end at an element, without /text() or /@name.</source>
      <translation>行的 XPath {} 得到的是文本或数字，而行必须是元素。请让它止于元素，去掉 /text() 或 /@name。</translation>
    </message>
    <message>
      <source>the stated total</source>
      <translation>标明的总数</translation>
    </message>
    <message>
      <source>The CSS selector {} cannot be used: {}. A valid one looks like div.item &gt; a.</source>
      <translation>无法使用 CSS 选择器 {}：{}。有效的写法如 div.item &gt; a。</translation>
    </message>
    <message>
      <source>Set a login under Login, or open the page in Browse mode and sign in.</source>
      <translation>请在“登录”中设置，或在浏览模式下打开页面并登录。</translation>
    </message>
    <message>
      <source>The site put a check for robots in front of {}. Open the page in Browse mode and pass the check yourself, then run again with a longer delay between requests.</source>
      <translation>网站在 {} 前设置了人机验证。请在浏览模式下打开页面并亲自完成验证，然后加大请求间隔再运行。</translation>
    </message>
    <message>
      <source>{} is empty. The site may turn programs away: try it in Browse mode.</source>
      <translation>{} 是空的。网站可能拒绝程序访问：请在浏览模式下试试。</translation>
    </message>
    <message>
      <source>{} is nearly empty until its JavaScript has run. Turn on Run JavaScript, or set render = true under [fetch] in the recipe.</source>
      <translation>{} 在运行 JavaScript 之前几乎是空的。请开启“运行 JavaScript”，或在方案的 [fetch] 下设置 render = true。</translation>
    </message>
    <message>
      <source>{} says "{}" in place of its content. Try again later.</source>
      <translation>{} 没有给出内容，而是显示“{}”。请稍后再试。</translation>
    </message>
    <message>
      <source>{} asks for a login. {}</source>
      <translation>{} 要求登录。{}</translation>
    </message>
    <message>
      <source>The hidden browser stopped unexpectedly. Try again.</source>
      <translation>后台浏览器意外停止。请重试。</translation>
    </message>
    <message>
      <source>The hidden browser could not start: {}. Install the system libraries that Qt WebEngine needs, which docs/guide/install.md lists.</source>
      <translation>后台浏览器无法启动：{}。请安装 Qt WebEngine 所需的系统库，清单见 docs/guide/install.md。</translation>
    </message>
    <message>
      <source>it gave no reason</source>
      <translation>原因不明</translation>
    </message>
    <message>
      <source>A browser cannot open {} with {}. Check the address, or turn off Run JavaScript for this page.</source>
      <translation>浏览器无法用 {1} 打开 {0}。请检查网址，或对此页面关闭“运行 JavaScript”。</translation>
    </message>
    <message>
      <source>The row “{}” is no longer in the list, so it could not be opened. Run it again.</source>
      <translation>列表中已没有“{}”这一行，因此无法打开。请重新运行。</translation>
    </message>
    <message>
      <source>Several rows say “{}” and nothing else, so their details cannot be told apart.</source>
      <translation>有多行的内容都只是“{}”，因此无法区分它们的详情。</translation>
    </message>
    <message>
      <source>A row of {} has nothing to click for its details.</source>
      <translation>{} 的某一行没有可点击以查看详情的地方。</translation>
    </message>
    <message>
      <source>A row of {} was redrawn as it was clicked.</source>
      <translation>{} 的某一行在点击时被重新绘制了。</translation>
    </message>
    <message>
      <source>{} still asks for a password after the steps. The site may not accept the one that is kept: sign in again in Browse mode.</source>
      <translation>执行步骤后 {} 仍要求输入密码。网站可能不接受已保存的密码：请在浏览模式下重新登录。</translation>
    </message>
    <message>
      <source>{} gives a file, not a page. It can be downloaded instead.</source>
      <translation>{} 返回的是文件，而不是页面。可以改为下载它。</translation>
    </message>
    <message>
      <source>{} gave no page to show. Check the address.</source>
      <translation>{} 没有返回可显示的页面。请检查网址。</translation>
    </message>
    <message>
      <source>The browser crashed on {}. Try again, with fewer connections.</source>
      <translation>浏览器在 {} 上崩溃了。请减少同时请求数后重试。</translation>
    </message>
    <message>
      <source>{} redirects in a circle. It may need a login: sign in, in Browse mode.</source>
      <translation>{} 在循环重定向。可能需要登录：请在浏览模式下登录。</translation>
    </message>
    <message>
      <source>The certificate of {} cannot be trusted. Check the address.</source>
      <translation>{} 的证书不可信。请检查网址。</translation>
    </message>
    <message>
      <source>The browser could not load {} ({}). Check the address and your connection.</source>
      <translation>浏览器无法加载 {}（{}）。请检查网址和网络连接。</translation>
    </message>
    <message>
      <source>no answer</source>
      <translation>无响应</translation>
    </message>
    <message>
      <source>The buttons that a step clicks on {} all open one dialog, which shows only the last row. Remove the step, click one of them, and choose Open each row's details.</source>
      <translation>某个步骤在 {} 上点击的按钮都打开同一个对话框，而它只显示最后一行。请删除该步骤，点击其中一个按钮，再选择“打开每一行的详情”。</translation>
    </message>
    <message>
      <source>A link that a step clicks on {} leads to another page. Remove the step, and open those links as a detail page.</source>
      <translation>某个步骤在 {} 上单击的链接会跳转到其他页面。请删除该步骤，改为把这些链接作为详情页打开。</translation>
    </message>
    <message>
      <source>{} still had more to open after {} rounds of clicks. If that button loads more rows, make it the next page instead.</source>
      <translation>{} 经过 {} 轮单击后仍有内容未展开。如果该按钮用于加载更多行，请改为把它设为下一页。</translation>
    </message>
    <message>
      <source>The next-page button of {} went from page {} to page {}. Pick another button.</source>
      <translation>{} 的下一页按钮从第 {} 页跳到了第 {} 页。请选取另一个按钮。</translation>
    </message>
    <message>
      <source>{} showed no new rows for page {}, which its pager lists. Try again later.</source>
      <translation>{} 的分页栏列有第 {} 页，但该页没有显示新行。请稍后再试。</translation>
    </message>
    <message>
      <source>Step {} ({}) did not find {} on {}. The site may have changed: record the steps again in Browse mode, or mark this one as optional.</source>
      <translation>第 {0} 步（{1}）在 {3} 上没有找到 {2}。网站可能已改版：请在浏览模式下重新录制步骤，或把这一步设为可跳过。</translation>
    </message>
    <message>
      <source>{} has no option "{}". Choose another.</source>
      <translation>{} 中没有选项“{}”。请另选一个。</translation>
    </message>
    <message>
      <source>The secret "{}" was not typed, because its field is not for a password. Record the sign-in again in Browse mode.</source>
      <translation>凭据“{}”未输入，因为对应的字段不是密码框。请在浏览模式下重新录制登录过程。</translation>
    </message>
    <message>
      <source>{} grew larger than {} MB in the browser, the limit for a page. Ask the site for fewer rows a page, or leave this address out.</source>
      <translation>{} 在浏览器中超过了单个页面 {} MB 的上限。请让网站每页少显示一些行，或略过此网址。</translation>
    </message>
    <message>
      <source>Loading {} was stopped.</source>
      <translation>已停止加载 {}。</translation>
    </message>
    <message>
      <source>{} did not finish in the browser within {:g} seconds. Try again later, or raise the timeout.</source>
      <translation>{} 在浏览器中 {:g} 秒内未加载完。请稍后再试，或延长超时时间。</translation>
    </message>
    <message>
      <source>The scripts of {} keep it from being read. Leave this page out.</source>
      <translation>{} 的脚本使它无法被读取。请略过此页面。</translation>
    </message>
    <message>
      <source>{} draws its rows as it is scrolled, and the rows' XPath does not match them all. Pick the rows again, or set the next page to scrolling.</source>
      <translation>{} 在滚动时才绘制各行，而行的 XPath 未能匹配全部。请重新选取行，或将下一页设为滚动。</translation>
    </message>
    <message>
      <source>{} gives a web page instead of the file. Open it to see what the site says.</source>
      <translation>{} 返回的是网页，而不是文件。请打开它查看网站的说明。</translation>
    </message>
    <message>
      <source>{} is larger than {} GB, the limit for a file. Save it with a browser.</source>
      <translation>{} 超过了单个文件 {} GB 的上限。请用浏览器保存。</translation>
    </message>
    <message>
      <source>A picture that is written into the page is damaged, so it was not saved.</source>
      <translation>页面中内嵌的一张图片已损坏，因此未保存。</translation>
    </message>
    <message>
      <source>A download cannot be saved in {}: {}. Free some space, or choose another folder.</source>
      <translation>无法把下载的文件保存到 {}：{}。请腾出空间，或另选文件夹。</translation>
    </message>
    <message>
      <source>There is no page at that address. If you typed it, check it for mistakes.</source>
      <translation>该网址没有页面。如果网址是手动输入的，请检查是否有误。</translation>
    </message>
    <message>
      <source>It did not understand the request. Check the address and the fields that are sent.</source>
      <translation>网站无法理解该请求。请检查网址和发送的字段。</translation>
    </message>
    <message>
      <source>It wants a user name and password, or did not accept those it got. Set them under Login.</source>
      <translation>网站要求用户名和密码，或不接受已提供的。请在“登录”中设置。</translation>
    </message>
    <message>
      <source>It refuses the request, and does not say why. Some sites answer only a browser: to use PagePluck's own, turn on Run JavaScript, or add --render to the command. If the page is for members, set a login, or sign in in Browse mode.</source>
      <translation>网站拒绝了请求，但没有说明原因。有些网站只回应浏览器：要使用 PagePluck 自带的浏览器，请打开“运行 JavaScript”，或在命令中加上 --render。如果页面仅限会员，请设置登录，或在浏览模式中登录。</translation>
    </message>
    <message>
      <source>It does not take this method there. Check the method under Request.</source>
      <translation>该网址不接受这种请求方法。请在“请求”中检查方法。</translation>
    </message>
    <message>
      <source>The proxy wants a user name and password. Set them with the proxy.</source>
      <translation>代理要求用户名和密码。请在代理设置中填写。</translation>
    </message>
    <message>
      <source>It is getting too many requests. Raise the delay between requests, and try again later.</source>
      <translation>网站收到的请求过多。请加大请求间隔，稍后再试。</translation>
    </message>
    <message>
      <source>The fault is the site's. Try again later.</source>
      <translation>这是网站自身的故障。请稍后再试。</translation>
    </message>
    <message>
      <source>Check the address.</source>
      <translation>请检查网址。</translation>
    </message>
    <message>
      <source>It shows a login form. {}</source>
      <translation>网站显示了登录表单。{}</translation>
    </message>
    <message>
      <source>It refuses PagePluck's browser too. If the page is for members, sign in in Browse mode.</source>
      <translation>网站也拒绝了 PagePluck 的浏览器。如果页面仅限会员，请在浏览模式中登录。</translation>
    </message>
    <message>
      <source>The site answered {} for {}. {}</source>
      <translation>网站对 {1} 返回了 {0}。{2}</translation>
    </message>
    <message>
      <source>The proxy did not connect to {}. Check the proxy's address and password.</source>
      <translation>代理未能连接到 {}。请检查代理的地址和密码。</translation>
    </message>
    <message>
      <source>The certificate of {} cannot be trusted: {}. Check the address and this computer's date. For your own organisation's site, add its certificate to the system.</source>
      <translation>{} 的证书不可信：{}。请检查网址和这台电脑的日期。如果是你所在单位的网站，请把它的证书添加到系统中。</translation>
    </message>
    <message>
      <source>No secure connection to {} could be made ({}). If the site has no https, start the address with http://.</source>
      <translation>无法与 {} 建立安全连接（{}）。如果网站不支持 https，请以 http:// 开头。</translation>
    </message>
    <message>
      <source>The site {} was not found. Check the address for typing mistakes, and your connection.</source>
      <translation>找不到网站 {}。请检查网址是否输入有误，以及网络连接。</translation>
    </message>
    <message>
      <source>{} refused the connection. Check the address and its port, and that the site is running.</source>
      <translation>{} 拒绝了连接。请检查网址和端口，并确认网站正在运行。</translation>
    </message>
    <message>
      <source>{} cannot be reached. Check your connection and the address.</source>
      <translation>无法访问 {}。请检查网络连接和网址。</translation>
    </message>
    <message>
      <source>{} did not arrive within {:g} seconds. Try again later, or raise the timeout.</source>
      <translation>{} 在 {:g} 秒内未加载完。请稍后再试，或延长超时时间。</translation>
    </message>
    <message>
      <source>{} arrived damaged and cannot be unpacked. Try again later.</source>
      <translation>收到的 {} 已损坏，无法解压。请稍后再试。</translation>
    </message>
    <message>
      <source>The request for {} cannot be sent. Check the address, the headers and the proxy.</source>
      <translation>无法发送对 {} 的请求。请检查网址、请求头和代理。</translation>
    </message>
    <message>
      <source>The connection broke before all of {} had arrived. Try again later.</source>
      <translation>{} 尚未接收完，连接就中断了。请稍后再试。</translation>
    </message>
    <message>
      <source>The certificate of {} cannot be trusted: {}.</source>
      <translation>{} 的证书不可信：{}。</translation>
    </message>
    <message>
      <source>It is not the certificate that you trusted for this site.</source>
      <translation>它不是你之前为此网站信任的那张证书。</translation>
    </message>
    <message>
      <source>Nothing was sent. Check the address. To trust this one certificate, open the site in the window, or use `pagepluck trust {}`.</source>
      <translation>未发送任何内容。请检查网址。如要单独信任这张证书，请在窗口中打开该网站，或使用 `pagepluck trust {}`。</translation>
    </message>
    <message>
      <source>it is not valid yet, or this computer's date is wrong</source>
      <translation>它尚未生效，或这台电脑的日期有误</translation>
    </message>
    <message>
      <source>it has expired, or this computer's date is wrong</source>
      <translation>它已过期，或这台电脑的日期有误</translation>
    </message>
    <message>
      <source>the site made it itself, so nobody vouches for it</source>
      <translation>它由网站自行签发，没有机构为其担保</translation>
    </message>
    <message>
      <source>it comes from an authority that this computer does not know</source>
      <translation>这台电脑不认识它的签发机构</translation>
    </message>
    <message>
      <source>it was made out to another site's name</source>
      <translation>它是签发给另一个网站的</translation>
    </message>
    <message>
      <source>{}

Old sites often have this fault, but someone posing as the site would cause it too, and could then read and change all that passes, passwords included. If you trust it, PagePluck accepts this one certificate for this one site, and checks all others as before.

SHA-256 fingerprint:
{}</source>
      <translation>{}

老旧网站常有这种问题，但有人冒充该网站时也会如此，冒充者可以读取和篡改传输的全部内容，包括密码。如果选择信任，PagePluck 只对这一个网站接受这一张证书，其他证书仍照常验证。

SHA-256 指纹：
{}</translation>
    </message>
    <message>
      <source>{} cannot be saved: {}. Check that its folder can be written to.</source>
      <translation>无法保存 {}：{}。请确认所在文件夹可以写入。</translation>
    </message>
    <message>
      <source>{} redirects more than {} times, so it never arrives. The site may need a login or cookies: open the page in Browse mode.</source>
      <translation>{} 重定向超过 {} 次，始终无法到达。网站可能需要登录或 Cookie：请在浏览模式下打开页面。</translation>
    </message>
    <message>
      <source>{} is not a web address, so it cannot be opened. Check the link.</source>
      <translation>{} 不是网址，无法打开。请检查链接。</translation>
    </message>
    <message>
      <source>{} redirects to {}, which is not a web address. Leave this page out.</source>
      <translation>{} 重定向到 {}，但那不是网址。请略过此页面。</translation>
    </message>
    <message>
      <source>The header "{}" is set by PagePluck itself. Remove it from the recipe.</source>
      <translation>请求头“{}”由 PagePluck 自行设置。请从方案中删除它。</translation>
    </message>
    <message>
      <source>The header "{}" cannot be sent. Remove odd signs and line breaks from it.</source>
      <translation>无法发送请求头“{}”。请去掉其中的特殊符号和换行符。</translation>
    </message>
    <message>
      <source>The system's proxy script failed for {}. Set the proxy under Speed and manners.</source>
      <translation>系统的代理脚本对 {} 运行失败。请在“速度与访问规则”中设置代理。</translation>
    </message>
    <message>
      <source>The system's proxy for {} is SOCKS, which is not supported. Set another under Speed and manners.</source>
      <translation>系统为 {} 指定的是 SOCKS 代理，暂不支持。请在“速度与访问规则”中另设代理。</translation>
    </message>
    <message>
      <source>A page links to the local file {}, which was not read. To use that file, give it as a start address.</source>
      <translation>有页面链接到本地文件 {}，该文件未被读取。如要使用它，请把它设为起始网址。</translation>
    </message>
    <message>
      <source>{} is not a file. Choose a saved page.</source>
      <translation>{} 不是文件。请选择已保存的网页。</translation>
    </message>
    <message>
      <source>The file {} cannot be opened: {}. Check its path.</source>
      <translation>无法打开文件 {}：{}。请检查路径。</translation>
    </message>
    <message>
      <source>open the page in Browse mode and sign in there.</source>
      <translation>请在浏览模式下打开页面并登录。</translation>
    </message>
    <message>
      <source>{} shows no login form; it may need JavaScript, so {}</source>
      <translation>{} 上没有登录表单，可能需要 JavaScript，{}</translation>
    </message>
    <message>
      <source>Signing in at {} did not work{}. Check the user name and password. If they are right, {}</source>
      <translation>在 {} 登录未成功{}。请检查用户名和密码。如果无误，{}</translation>
    </message>
    <message>
      <source>The login page cannot be opened. {}</source>
      <translation>无法打开登录页面。{}</translation>
    </message>
    <message>
      <source>The login form at {} is sent by JavaScript, so {}</source>
      <translation>{} 的登录表单由 JavaScript 提交，{}</translation>
    </message>
    <message>
      <source>The login form at {} would send the password to {}, where it does not belong, so it was not sent. If you trust that address, {}</source>
      <translation>{} 的登录表单会把密码发送到不相干的 {}，因此未发送。如果你信任该网址，{}</translation>
    </message>
    <message>
      <source>: the site says "{}"</source>
      <translation>：网站提示“{}”</translation>
    </message>
    <message>
      <source>: the site answered {}</source>
      <translation>：网站返回了 {}</translation>
    </message>
    <message>
      <source>{} leads to a page that asks for your consent or choice. Open it in Browse mode and answer it, then run again.</source>
      <translation>{} 跳转到了要求你表示同意或做出选择的页面。请在浏览模式下打开并作答，然后重新运行。</translation>
    </message>
    <message>
      <source>The session with {} has ended. {} Then go on with the run.</source>
      <translation>与 {} 的会话已结束。{}然后继续运行。</translation>
    </message>
    <message>
      <source>{} leads to a login page. {}</source>
      <translation>{} 跳转到了登录页面。{}</translation>
    </message>
    <message>
      <source>{} asks for a login even after signing in. Check that the account may see it.</source>
      <translation>登录后 {} 仍要求登录。请确认该账户有权查看它。</translation>
    </message>
    <message>
      <source>{} keeps leading on to other pages. Check the address.</source>
      <translation>{} 不断跳转到其他页面。请检查网址。</translation>
    </message>
    <message>
      <source>A selector made up an address on {} from {}, which could carry private text away, so it was not opened. Follow a link that the page itself has.</source>
      <translation>选择器根据 {1} 拼出了一个位于 {0} 的网址，可能泄露私密内容，因此未打开。请使用页面本身带有的链接。</translation>
    </message>
    <message>
      <source>{} It was not sent again, because it is not marked as "only searches".</source>
      <translation>{}该请求未标记为“仅用于搜索”，因此没有再次发送。</translation>
    </message>
    <message>
      <source>turn off "Obey robots.txt" under Speed and manners, or set robots = false under [fetch]</source>
      <translation>请在“速度与访问规则”中关闭“遵守 robots.txt”，或在 [fetch] 下设置 robots = false</translation>
    </message>
    <message>
      <source>The site's robots.txt asks programs not to fetch {}. If you have permission, {}.</source>
      <translation>网站的 robots.txt 要求程序不要获取 {}。如果你已获得许可，{}。</translation>
    </message>
    <message>
      <source>The site's robots.txt cannot be read. {} To go on without it, {}.</source>
      <translation>无法读取网站的 robots.txt。{}如要跳过它继续，{}。</translation>
    </message>
    <message>
      <source>A run is searching this site, and another search could mix up its rows. Let it end.</source>
      <translation>有一次运行正在搜索此网站，再发起搜索可能使数据混淆。请等它结束。</translation>
    </message>
    <message>
      <source>{} asked for what was sent to it to be sent on to {}, which was refused. If you trust that site, use its address instead.</source>
      <translation>{} 要求把发给它的内容转发到 {}，已拒绝。如果你信任该网站，请直接使用它的网址。</translation>
    </message>
    <message>
      <source>{} was not opened, as its link seems to delete or change something, or to sign you out. Follow another link, or allow such links under Speed and manners.</source>
      <translation>未打开 {}，因为其链接看似会删除或更改内容，或使你退出登录。请改用其他链接，或在“速度与访问规则”中允许此类链接。</translation>
    </message>
    <message>
      <source>The file for "{}" cannot be read: {}. Choose it again.</source>
      <translation>无法读取“{}”的文件：{}。请重新选择。</translation>
    </message>
    <message>
      <source>The upload "{}" is not a file of at most {} MB. Choose another.</source>
      <translation>要上传的“{}”不是文件，或超过了 {} MB。请另选一个。</translation>
    </message>
    <message>
      <source>The login page is not on a web site. Give its address, as in https://shop.example/login.</source>
      <translation>登录页面不在网站上。请提供它的网址，例如 https://shop.example/login。</translation>
    </message>
    <message>
      <source>A request has one body. Empty either its form and files, or its JSON or text.</source>
      <translation>一个请求只能有一份正文。请清空“表单”和“文件”，或清空“JSON 或文本”。</translation>
    </message>
    <message>
      <source>No file is chosen for the field "{}". Choose one, or remove the field.</source>
      <translation>没有为字段“{}”选择文件。请选择一个，或删除该字段。</translation>
    </message>
    <message>
      <source>an image</source>
      <translation>图片</translation>
    </message>
    <message>
      <source>a video</source>
      <translation>视频</translation>
    </message>
    <message>
      <source>a sound file</source>
      <translation>音频文件</translation>
    </message>
    <message>
      <source>a PDF</source>
      <translation>PDF 文件</translation>
    </message>
    <message>
      <source>a file</source>
      <translation>文件</translation>
    </message>
    <message>
      <source>{} gives {} ({}), not a page. It can be downloaded instead.</source>
      <translation>{} 返回的是{}（{}），而不是页面。可以改为下载它。</translation>
    </message>
    <message>
      <source>{} is larger than {} MB, the limit for a page. Ask the site for fewer rows a page, or leave this address out.</source>
      <translation>{} 超过了单个页面 {} MB 的上限。请让网站每页少显示一些行，或略过此网址。</translation>
    </message>
    <message>
      <source>The search form at {} is sent by JavaScript. Search in Browse mode instead.</source>
      <translation>{} 的搜索表单由 JavaScript 提交。请改在浏览模式下搜索。</translation>
    </message>
    <message>
      <source>The field "{}" at {} has no options. If a script fills it, list its values yourself.</source>
      <translation>{1} 上的字段“{0}”没有选项。如果选项由脚本填入，请自行列出它的值。</translation>
    </message>
    <message>
      <source>{} has no form with a field named "{}". Open the page, and fill in its search form again.</source>
      <translation>{} 上没有含“{}”字段的表单。请打开页面，重新填写搜索表单。</translation>
    </message>
    <message>
      <source>" and "</source>
      <translation>”和“</translation>
    </message>
    <message>
      <source>The form's "{}" has no option "{}". Use one of its own, such as: {}.</source>
      <translation>表单的“{}”中没有选项“{}”。请使用它已有的选项，例如：{}。</translation>
    </message>
    <message>
      <source>{} pages</source>
      <translation>{} 页</translation>
    </message>
    <message>
      <source>1 row</source>
      <translation>1 行</translation>
    </message>
    <message>
      <source>{} rows</source>
      <translation>{} 行</translation>
    </message>
    <message>
      <source>That is not in a row of the list. Pick a column first, then click inside a row.</source>
      <translation>它不在列表的某一行中。请先选取一列，再点击某一行内部。</translation>
    </message>
    <message>
      <source>A click there shows nothing new. Choose the part of the row that opens it.</source>
      <translation>点击该处没有显示新内容。请选择行中用于打开它的部分。</translation>
    </message>
    <message>
      <source>That would leave no category. Take another one first.</source>
      <translation>这样就一个分类都不剩了。请先选上另一个。</translation>
    </message>
    <message>
      <source>That is not one of several links. Choose a link in the menu of categories.</source>
      <translation>这不是一组链接中的一个。请在分类菜单中选择一个链接。</translation>
    </message>
    <message>
      <source>Those links do not lead down from this page. Choose one of its subcategories.</source>
      <translation>这些链接不指向此页面的下级。请选择它的一个子分类。</translation>
    </message>
    <message>
      <source>The doctype cannot be a column. Choose a value in the page.</source>
      <translation>文档类型声明不能作为列。请选择页面中的一个值。</translation>
    </message>
    <message>
      <source>That value is not of the kind that "{}" takes. Give it a column of its own.</source>
      <translation>这个值与“{}”中的值不是同一类。请让它另占一列。</translation>
    </message>
    <message>
      <source>The rows on this page are too unlike those on the others for one recipe.</source>
      <translation>此页面上的行与其他页面差别太大，无法共用一个方案。</translation>
    </message>
    <message>
      <source>Rating</source>
      <translation>评分</translation>
    </message>
    <message>
      <source>Breadcrumb</source>
      <translation>导航路径</translation>
    </message>
    <message>
      <source>Text</source>
      <translation>文本</translation>
    </message>
    <message>
      <source>Tags</source>
      <translation>标签</translation>
    </message>
    <message>
      <source>Heading</source>
      <translation>小标题</translation>
    </message>
    <message>
      <source>This page has no list of values like that one. Open a page that has several.</source>
      <translation>此页面上没有由这类值组成的列表。请打开含有多个这类值的页面。</translation>
    </message>
    <message>
      <source>Nothing in the data tells that row from the wanted ones. Filter it out afterwards.</source>
      <translation>数据中没有任何特征能把这一行与想要的行区分开。请事后把它筛选掉。</translation>
    </message>
    <message>
      <source>"{}" is a computed value and not a part of the data. Click a value.</source>
      <translation>“{}”是计算出来的值，不是数据的一部分。请单击一个值。</translation>
    </message>
    <message>
      <source>The values clicked for "{}" lie at different depths of the data. Give each a column of its own.</source>
      <translation>为“{}”单击的值位于数据的不同层级。请让它们各占一列。</translation>
    </message>
    <message>
      <source>The values clicked for one column are of different kinds. Give each its own column.</source>
      <translation>为同一列单击的值不是同一类。请让它们各占一列。</translation>
    </message>
    <message>
      <source>These values are in separate lists, and nothing says which go together. Make a recipe for each list.</source>
      <translation>这些值分属不同的列表，无法判断它们如何对应。请为每个列表各建一个方案。</translation>
    </message>
    <message>
      <source>This value is in a list in the page's data, and the other columns are in the page itself. Take all the columns from one of the two.</source>
      <translation>这个值在页面附带数据的列表中，而其他列在页面本身。请从二者之一选取所有列。</translation>
    </message>
    <message>
      <source>Key</source>
      <translation>键</translation>
    </message>
    <message>
      <source>Other labels</source>
      <translation>其他标签</translation>
    </message>
    <message>
      <source>Column "{}" has no example. Click a value that belongs in it.</source>
      <translation>“{}”列还没有示例。请单击一个属于它的值。</translation>
    </message>
    <message>
      <source>No one rule gives column "{}" the values that you clicked and not those that you refused. Undo the last click, or make a column of its own for that value.</source>
      <translation>没有一条规则能让“{}”列取到你单击的值，同时排除你不要的值。请撤销上一次单击，或让该值另占一列。</translation>
    </message>
    <message>
      <source>The pick for column "{}" is not a value on this page. Click it again.</source>
      <translation>为“{}”列选取的内容不是此页面上的值。请重新单击。</translation>
    </message>
    <message>
      <source>Nothing has been picked. Click a value in the page.</source>
      <translation>还没有选取任何内容。请单击页面中的一个值。</translation>
    </message>
    <message>
      <source>These rows are in the page's data, so their columns must be too. Click one in the tree.</source>
      <translation>这些行在页面附带的数据中，列也必须来自那里。请在“结构”中单击一个值。</translation>
    </message>
    <message>
      <source>Name</source>
      <translation>名称</translation>
    </message>
    <message>
      <source>{} number</source>
      <translation>{}编号</translation>
    </message>
    <message>
      <source>Section</source>
      <translation>分组</translation>
    </message>
    <message>
      <source>These rows come from a regex, so a click cannot add to them. Add a group to the regex.</source>
      <translation>这些行来自正则表达式，无法通过单击添加列。请在正则表达式中添加分组。</translation>
    </message>
    <message>
      <source>The values clicked for "{}" are not in records of one list. Give each a column of its own.</source>
      <translation>为“{}”单击的值不在同一个列表的记录中。请让它们各占一列。</translation>
    </message>
    <message>
      <source>"{}" has only values that are not wanted. Click one that is.</source>
      <translation>“{}”中只有不想要的值。请单击一个想要的值。</translation>
    </message>
    <message>
      <source>Two values for "{}" are in the same row, and a cell holds one. Give the second a column of its own, or join all the matches.</source>
      <translation>“{}”有两个值在同一行，而一个单元格只能放一个。请让第二个值另占一列，或合并所有匹配项。</translation>
    </message>
    <message>
      <source>address</source>
      <translation>地址</translation>
    </message>
    <message>
      <source>Term</source>
      <translation>术语</translation>
    </message>
    <message>
      <source>Option</source>
      <translation>选项</translation>
    </message>
    <message>
      <source>Link</source>
      <translation>链接</translation>
    </message>
    <message>
      <source>{} link</source>
      <translation>{}链接</translation>
    </message>
    <message>
      <source>Image</source>
      <translation>图片</translation>
    </message>
    <message>
      <source>{} image</source>
      <translation>{}图片</translation>
    </message>
    <message>
      <source>Value</source>
      <translation>值</translation>
    </message>
    <message>
      <source>{} (last post)</source>
      <translation>{}（最后回复）</translation>
    </message>
    <message>
      <source>Old price</source>
      <translation>原价</translation>
    </message>
    <message>
      <source>email</source>
      <translation>邮箱</translation>
    </message>
    <message>
      <source>time</source>
      <translation>时间</translation>
    </message>
    <message>
      <source>author</source>
      <translation>作者</translation>
    </message>
    <message>
      <source>source</source>
      <translation>来源</translation>
    </message>
    <message>
      <source>Description</source>
      <translation>描述</translation>
    </message>
    <message>
      <source>Details</source>
      <translation>详细信息</translation>
    </message>
    <message>
      <source>Price</source>
      <translation>价格</translation>
    </message>
    <message>
      <source>name</source>
      <translation>名称</translation>
    </message>
    <message>
      <source>user</source>
      <translation>用户</translation>
    </message>
    <message>
      <source>company</source>
      <translation>公司</translation>
    </message>
    <message>
      <source>Title</source>
      <translation>标题</translation>
    </message>
    <message>
      <source>Nothing in the page tells that row from the wanted ones. Keep it for now, and filter it out of the finished table.</source>
      <translation>页面中没有任何特征能把这一行与想要的行区分开。请先保留它，再从生成的表格中筛选掉。</translation>
    </message>
    <message>
      <source> and </source>
      <translation>和</translation>
    </message>
    <message>
      <source> and leaves out the ones that you refused</source>
      <translation>，同时排除你不要的值</translation>
    </message>
    <message>
      <source>No one rule for "{}" gives {}{}: the page marks them in the same way as other values. Undo the last click, or give that value a column of its own.</source>
      <translation>没有一条规则能为“{}”取到 {}{}：页面对它们的标记方式与其他值相同。请撤销上一次单击，或让该值另占一列。</translation>
    </message>
    <message>
      <source>Number</source>
      <translation>数字</translation>
    </message>
    <message>
      <source>Date</source>
      <translation>日期</translation>
    </message>
    <message>
      <source>price</source>
      <translation>价格</translation>
    </message>
    <message>
      <source>description</source>
      <translation>描述</translation>
    </message>
    <message>
      <source>year</source>
      <translation>年份</translation>
    </message>
    <message>
      <source>rank</source>
      <translation>排名</translation>
    </message>
    <message>
      <source>reviews</source>
      <translation>评价</translation>
    </message>
    <message>
      <source>Sale price</source>
      <translation>促销价</translation>
    </message>
    <message>
      <source>Regular price</source>
      <translation>常规价</translation>
    </message>
    <message>
      <source>tags</source>
      <translation>标签</translation>
    </message>
    <message>
      <source>This click needs other rows, in which "{}" would lose values. Delete that column first, and pick it again afterwards.</source>
      <translation>这次单击需要改用另一组行，那样“{}”会丢失一些值。请先删除该列，之后再重新选取。</translation>
    </message>
    <message>
      <source>A line of text cannot be left out by a click. Use a filter when you save.</source>
      <translation>文本行无法通过点击排除。请在保存时使用筛选。</translation>
    </message>
    <message>
      <source>These rows are lines of text. Click a value in one of those lines.</source>
      <translation>这些行是文本行。请点击其中一行里的值。</translation>
    </message>
    <message>
      <source>The next-page rule finds nothing on this page. It may be the last one.</source>
      <translation>下一页规则在此页面上没有找到内容。这可能是最后一页。</translation>
    </message>
    <message>
      <source>That link does not lead on through the list, so paging is off. Pick another.</source>
      <translation>该链接不会翻到列表的后续页面，因此已关闭翻页。请另选一个。</translation>
    </message>
    <message>
      <source>The next page, {}, has none of these rows. Is it the right link?</source>
      <translation>下一页 {} 上没有这类行。链接选对了吗？</translation>
    </message>
    <message>
      <source>The next page shows the same rows as this one. Is it the right link?</source>
      <translation>下一页显示的行与本页相同。链接选对了吗？</translation>
    </message>
    <message>
      <source>The pick for "{}" is not a part of this page. Click a value in the page.</source>
      <translation>为“{}”选取的内容不属于此页面。请单击页面中的一个值。</translation>
    </message>
    <message>
      <source>The value is too long to find a part in. Click a smaller element around the part.</source>
      <translation>这个值太长，无法在其中查找。请单击包含该部分的更小的元素。</translation>
    </message>
    <message>
      <source>No one pattern finds all the highlighted parts ({}). Highlight the same part in each row, or make a column for each.</source>
      <translation>没有一个模式能找到所有选中的部分（{}）。请在每行选中相同的部分，或让它们各占一列。</translation>
    </message>
    <message>
      <source>"{}" is not in the value "{}". Highlight a part of one value.</source>
      <translation>“{}”不在值“{}”中。请选中某个值的一部分。</translation>
    </message>
    <message>
      <source>The snippet has over {:,} characters. Paste the source of one row only.</source>
      <translation>片段超过 {:,} 个字符。请只粘贴一行数据的源代码。</translation>
    </message>
    <message>
      <source>No value is marked. Highlight a value in the snippet and mark it.</source>
      <translation>还没有标记任何值。请在片段中选中一个值并标记。</translation>
    </message>
    <message>
      <source>Two marked values touch or overlap. Leave something unmarked between them.</source>
      <translation>有两个标记的值相连或重叠。请在它们之间留出未标记的内容。</translation>
    </message>
    <message>
      <source>No one pattern finds all the highlighted stretches. Highlight the same value in each row.</source>
      <translation>没有一个模式能找到所有选中的内容。请在每行选中相同的值。</translation>
    </message>
    <message>
      <source>Year</source>
      <translation>年份</translation>
    </message>
    <message>
      <source>E-mail</source>
      <translation>电子邮箱</translation>
    </message>
    <message>
      <source>Phone</source>
      <translation>电话</translation>
    </message>
    <message>
      <source>Address of a page</source>
      <translation>网址</translation>
    </message>
    <message>
      <source>Regex for this value</source>
      <translation>此值的正则表达式</translation>
    </message>
    <message>
      <source>This node only</source>
      <translation>仅此节点</translation>
    </message>
    <message>
      <source>All like it</source>
      <translation>所有同类</translation>
    </message>
    <message>
      <source>By its label</source>
      <translation>按其标签</translation>
    </message>
    <message>
      <source>CSS for its element</source>
      <translation>其元素的 CSS</translation>
    </message>
    <message>
      <source>CSS for all like it</source>
      <translation>所有同类的 CSS</translation>
    </message>
    <message>
      <source>Regex for all like it</source>
      <translation>所有同类的正则表达式</translation>
    </message>
    <message>
      <source>Other columns</source>
      <translation>其他列</translation>
    </message>
    <message>
      <source>That holds no number of results. Click words such as “4,312 results”.</source>
      <translation>那里没有结果总数。请单击“共 4,312 条结果”这样的文字。</translation>
    </message>
    <message>
      <source>There is no address here. An address looks like https://shop.example/books.</source>
      <translation>这里没有网址。网址的格式如 https://shop.example/books。</translation>
    </message>
    <message>
      <source>{} holds no addresses. Put one on each line, such as https://shop.example/books.</source>
      <translation>{} 中没有网址。请每行写一个，例如 https://shop.example/books。</translation>
    </message>
    <message>
      <source>No column of addresses is headed "{}". Choose from: {}.</source>
      <translation>没有标题为“{}”的网址列。可选：{}。</translation>
    </message>
    <message>
      <source>In the browser's developer tools, right-click the request under Network and choose "Copy as cURL".</source>
      <translation>请在浏览器开发者工具的“网络”中右键单击该请求，选择“复制为 cURL”。</translation>
    </message>
    <message>
      <source>This is not a cURL command. {}</source>
      <translation>这不是 cURL 命令。{}</translation>
    </message>
    <message>
      <source>The cURL command has no address. {}</source>
      <translation>cURL 命令中没有网址。{}</translation>
    </message>
    <message>
      <source>The command uses {}, which fetches no rows. Copy a GET or POST request.</source>
      <translation>该命令使用 {}，无法获取数据。请复制 GET 或 POST 请求。</translation>
    </message>
    <message>
      <source>The command takes its body from the file {}. Paste that text under Body instead.</source>
      <translation>该命令从文件 {} 读取请求正文。请改为把其中的文本粘贴到“JSON 或文本”中。</translation>
    </message>
    <message>
      <source>The cURL command is cut short: a quote is never closed. Copy the whole of it.</source>
      <translation>cURL 命令不完整：有引号没有闭合。请复制完整的命令。</translation>
    </message>
    <message>
      <source>The recipe searches for keywords, but has none. Add some, or give them with --keyword.</source>
      <translation>方案要搜索关键词，但还没有关键词。请添加，或用 --keyword 提供。</translation>
    </message>
    <message>
      <source>There are keywords, but no place for them. Choose the page's search box, or put {keyword} in the address.</source>
      <translation>有关键词，但没有可填入的位置。请选择页面上的搜索框，或在网址中写上 {keyword}。</translation>
    </message>
    <message>
      <source>There is no start address. Open a page first, or give one with --url.</source>
      <translation>没有起始网址。请先打开一个页面，或用 --url 提供。</translation>
    </message>
    <message>
      <source>Each search needs {} inputs, but "{}" has {}. Give a table with a column for each input.</source>
      <translation>每次搜索需要 {} 个输入项，但“{}”有 {} 个。请提供每个输入项各占一列的表格。</translation>
    </message>
    <message>
      <source>Column {}</source>
      <translation>第 {} 列</translation>
    </message>
    <message>
      <source>Keyword</source>
      <translation>关键词</translation>
    </message>
    <message>
      <source>{} (found)</source>
      <translation>{}（找到的）</translation>
    </message>
    <message>
      <source>The sitemap {} lists no pages. Choose another start.</source>
      <translation>站点地图 {} 中没有列出页面。请另选起始网址。</translation>
    </message>
    <message>
      <source>each page that a row links to</source>
      <translation>每行链接到的页面</translation>
    </message>
    <message>
      <source>On {}, it {}.</source>
      <translation>在{}上，它会{}。</translation>
    </message>
    <message>
      <source>It signs in at {} with: {}</source>
      <translation>它会在 {} 登录，使用：{}</translation>
    </message>
    <message>
      <source>a file from this computer</source>
      <translation>本机上的一个文件</translation>
    </message>
    <message>
      <source>nothing</source>
      <translation>空</translation>
    </message>
    <message>
      <source>It sends a {} request to {} with: {}</source>
      <translation>它会发送 {} 请求到 {}，内容为：{}</translation>
    </message>
    <message>
      <source>It fills in and sends the form at {} with: {}</source>
      <translation>它会填写并提交 {} 的表单，内容为：{}</translation>
    </message>
    <message>
      <source>It sends your secret "{}" to {}.</source>
      <translation>它会把你的机密“{}”发送到 {}。</translation>
    </message>
    <message>
      <source>presses {}</source>
      <translation>按下 {}</translation>
    </message>
    <message>
      <source>presses {} for the next page</source>
      <translation>按下 {} 进入下一页</translation>
    </message>
    <message>
      <source>types your secret "{}" into {}</source>
      <translation>把你的机密“{}”输入到 {}</translation>
    </message>
    <message>
      <source>enters "{}" in {}</source>
      <translation>把“{}”输入到 {}</translation>
    </message>
    <message>
      <source>the start address</source>
      <translation>起始网址</translation>
    </message>
    <message>
      <source>Type at least one search, and choose the field that it goes in.</source>
      <translation>请至少输入一条搜索内容，并选择要填入的字段。</translation>
    </message>
    <message>
      <source>Choose a column for each input.</source>
      <translation>请为每个输入项选择一列。</translation>
    </message>
    <message>
      <source>This page has no search form. Open the site's search page first, or search once in your browser and open the address of the results.</source>
      <translation>此页面没有搜索表单。请先打开网站的搜索页面，或在浏览器中搜索一次，再打开结果页的网址。</translation>
    </message>
    <message>
      <source>{} has no column headed "{}". Give the table a first row with these headings: {}.</source>
      <translation>{} 中没有标题为“{}”的列。请在表格第一行写上这些标题：{}。</translation>
    </message>
    <message>
      <source>It is not clear which column of {} holds the searches: {}. Head that one "Keyword".</source>
      <translation>不清楚 {} 的哪一列是搜索内容：{}。请把那一列的标题设为“关键词”。</translation>
    </message>
    <message>
      <source>{} holds no searches. Put one on each line.</source>
      <translation>{} 中没有搜索内容。请每行写一条。</translation>
    </message>
    <message>
      <source>{} is more than {} sitemaps deep. Give it as a start address.</source>
      <translation>{} 的站点地图嵌套超过 {} 层。请把它设为起始网址。</translation>
    </message>
    <message>
      <source>The sitemap {} is damaged and cannot be unpacked. Try again later.</source>
      <translation>站点地图 {} 已损坏，无法解压。请稍后再试。</translation>
    </message>
    <message>
      <source>{} is not a sitemap, or is cut short. Check the address; the site's robots.txt often names it.</source>
      <translation>{} 不是站点地图，或内容不完整。请检查网址；网站的 robots.txt 中通常会写明它。</translation>
    </message>
    <message>
      <source>{} is larger than 1 GB. Split the list into several files.</source>
      <translation>{} 超过 1 GB。请把列表拆分成多个文件。</translation>
    </message>
    <message>
      <source>The workbook {} is too large. Save its list as .csv.</source>
      <translation>工作簿 {} 太大。请把其中的列表另存为 .csv。</translation>
    </message>
    <message>
      <source>The list {} cannot be opened: {}. Check its path.</source>
      <translation>无法打开列表 {}：{}。请检查路径。</translation>
    </message>
    <message>
      <source>{} cannot be read as a list. Save it as .txt, .csv or .xlsx, without a password.</source>
      <translation>无法把 {} 当作列表读取。请另存为不带密码的 .txt、.csv 或 .xlsx 文件。</translation>
    </message>
    <message>
      <source>Over time</source>
      <translation>趋势</translation>
    </message>
    <message>
      <source>new</source>
      <translation>新增</translation>
    </message>
    <message>
      <source>changed</source>
      <translation>变动</translation>
    </message>
    <message>
      <source>Changes</source>
      <translation>本次更改</translation>
    </message>
    <message>
      <source>Earlier changes</source>
      <translation>以往更改</translation>
    </message>
    <message>
      <source>Checked at</source>
      <translation>检查时间</translation>
    </message>
    <message>
      <source>Change</source>
      <translation>更改</translation>
    </message>
    <message>
      <source>Old value</source>
      <translation>原值</translation>
    </message>
    <message>
      <source>New value</source>
      <translation>新值</translation>
    </message>
    <message>
      <source>Difference</source>
      <translation>差额</translation>
    </message>
    <message>
      <source>Limit crossed</source>
      <translation>越过的界限</translation>
    </message>
    <message>
      <source>Whole row</source>
      <translation>整行</translation>
    </message>
    <message>
      <source>Chart</source>
      <translation>图表</translation>
    </message>
    <message>
      <source>Rows that change least, and have no column under "{}"</source>
      <translation>变化最少、未列入“{}”的行</translation>
    </message>
    <message>
      <source>No name</source>
      <translation>无名称</translation>
    </message>
    <message>
      <source>Over time: {}</source>
      <translation>趋势：{}</translation>
    </message>
    <message>
      <source>d mmm hh:mm</source>
      <translation>m/d hh:mm</translation>
    </message>
    <message>
      <source>{0} is new</source>
      <translation>新增 {0}</translation>
    </message>
    <message>
      <source>{0} is gone</source>
      <translation>{0} 已消失</translation>
    </message>
    <message>
      <source>{0}: {1} went from {2} to {3}</source>
      <translation>{0}：{1}由 {2} 变为 {3}</translation>
    </message>
    <message>
      <source>{0} is new ({1}: {3})</source>
      <translation>{0} 是新增的（{1}：{3}）</translation>
    </message>
    <message>
      <source>“{}” under “{}”</source>
      <translation>“{1}”下的“{0}”</translation>
    </message>
    <message>
      <source>{} ({})</source>
      <translation>{}（{}）</translation>
    </message>
    <message>
      <source>{}, {}</source>
      <translation>{}，{}</translation>
    </message>
    <message>
      <source>below {}</source>
      <translation>低于 {}</translation>
    </message>
    <message>
      <source>above {}</source>
      <translation>高于 {}</translation>
    </message>
    <message>
      <source>{:,} new</source>
      <translation>新增 {:,} 行</translation>
    </message>
    <message>
      <source>{:,} gone</source>
      <translation>消失 {:,} 行</translation>
    </message>
    <message>
      <source>{:,} changed</source>
      <translation>变动 {:,} 行</translation>
    </message>
    <message>
      <source>no changes</source>
      <translation>没有更改</translation>
    </message>
    <message>
      <source>“{}”</source>
      <translation>“{}”</translation>
    </message>
    <message>
      <source>There is no refresh of {} to undo.</source>
      <translation>{} 没有可撤销的刷新。</translation>
    </message>
    <message>
      <source>The rows collected for {} have no “{}”, nor any other of these columns, so new rows cannot be told from them. Save under another name.</source>
      <translation>为 {} 采集的行没有“{}”，也没有这些列中的任何一列，因此无法分辨新行。请用另一个名称保存。</translation>
    </message>
    <message>
      <source>The job in {} was made by a newer PagePluck. Update to use it.</source>
      <translation>{} 中的任务由较新的 PagePluck 创建。请更新后再使用。</translation>
    </message>
    <message>
      <source>The job's history in {} cannot be used: {}. If the disk is full, free some space. If the history is damaged, move that folder away to begin afresh.</source>
      <translation>无法使用 {} 中的任务历史：{}。如果磁盘已满，请腾出空间。如果历史已损坏，请把该文件夹移走后重新开始。</translation>
    </message>
    <message>
      <source>Earlier rows that are left out, as this run did not find them, but may not be gone: {:,}.</source>
      <translation>本次运行未找到、但未必已消失而被略去的旧行：{:,}。</translation>
    </message>
    <message>
      <source>New rows: {:,}. Rows in the table now: {:,}.</source>
      <translation>新增 {:,} 行，表中现有 {:,} 行。</translation>
    </message>
    <message>
      <source>Some different rows share their key, so one that changes may be added again. Choose more columns for the key.</source>
      <translation>有些不同的行键值相同，其中的行变化后可能被再次添加。请为键多选几列。</translation>
    </message>
    <message>
      <source>Rows updated: {:,}.</source>
      <translation>已更新的行：{:,}。</translation>
    </message>
    <message>
      <source>Rows are told apart by: {}.</source>
      <translation>区分各行的依据：{}。</translation>
    </message>
    <message>
      <source>key</source>
      <translation>关键列</translation>
    </message>
    <message>
      <source>The watch needs a number, but no column has one. Give a column the type "number".</source>
      <translation>监控需要一个数字，但没有数字列。请把某一列的类型设为“数字”（number）。</translation>
    </message>
    <message>
      <source>number</source>
      <translation>数字</translation>
    </message>
    <message>
      <source>The column "{}" cannot be the watch's {}. Choose from: {}.</source>
      <translation>“{}”列不能用作监控的{}。可选：{}。</translation>
    </message>
    <message>
      <source>Rows that are new by {0}, but that {1} has already by {2}: {3:,}. Nothing was saved, so that none is there twice. Make {2} the key, or accept them as new rows (--accept).</source>
      <translation>按 {0} 是新行、但按 {2} 在 {1} 中已有的行：{3:,}。为避免重复，没有保存任何内容。请把 {2} 设为键，或把它们作为新行接受（--accept）。</translation>
    </message>
    <message>
      <source>{} was not as PagePluck last saved it, so that version is kept as {}.</source>
      <translation>{} 与 PagePluck 上次保存的不一样，因此该版本已另存为 {}。</translation>
    </message>
    <message>
      <source>This result is incomplete, so the last complete {} is kept as {}.</source>
      <translation>这次的结果不完整，因此上次完整的 {} 已另存为 {}。</translation>
    </message>
    <message>
      <source>{} (kept)</source>
      <translation>{}（保留）</translation>
    </message>
    <message>
      <source>{} (last complete)</source>
      <translation>{}（上次完整）</translation>
    </message>
    <message>
      <source>None of the first addresses gave a page. {}</source>
      <translation>前几个网址都没有返回页面。{}</translation>
    </message>
    <message>
      <source>No line is a web address or the path of a file that exists. Check the list.</source>
      <translation>没有一行是网址或现有文件的路径。请检查列表。</translation>
    </message>
    <message>
      <source>Paths</source>
      <translation>路径</translation>
    </message>
    <message>
      <source>Every link in the page</source>
      <translation>页面中的所有链接</translation>
    </message>
    <message>
      <source>Links directly inside a list item</source>
      <translation>直接位于列表项内的链接</translation>
    </message>
    <message>
      <source>Links inside the row</source>
      <translation>行内的链接</translation>
    </message>
    <message>
      <source>An attribute</source>
      <translation>某个属性</translation>
    </message>
    <message>
      <source>An element's own text</source>
      <translation>元素自身的文本</translation>
    </message>
    <message>
      <source>The second cell of each table row</source>
      <translation>表格每行的第二个单元格</translation>
    </message>
    <message>
      <source>The first link of all</source>
      <translation>所有链接中的第一个</translation>
    </message>
    <message>
      <source>Both kinds together</source>
      <translation>两类一起</translation>
    </message>
    <message>
      <source>Axes</source>
      <translation>轴</translation>
    </message>
    <message>
      <source>The element around it</source>
      <translation>包含它的元素</translation>
    </message>
    <message>
      <source>A list item around it, however far up</source>
      <translation>包含它的列表项，不论隔几层</translation>
    </message>
    <message>
      <source>The next one at the same level</source>
      <translation>同级的下一个</translation>
    </message>
    <message>
      <source>The one before, at the same level</source>
      <translation>同级的上一个</translation>
    </message>
    <message>
      <source>The nearest heading above</source>
      <translation>上方最近的标题</translation>
    </message>
    <message>
      <source>Functions</source>
      <translation>函数</translation>
    </message>
    <message>
      <source>An attribute holds some text</source>
      <translation>属性包含某段文本</translation>
    </message>
    <message>
      <source>An attribute starts with some text</source>
      <translation>属性以某段文本开头</translation>
    </message>
    <message>
      <source>The text, with tidy spaces</source>
      <translation>去掉多余空格的文本</translation>
    </message>
    <message>
      <source>The opposite of a condition</source>
      <translation>条件取反</translation>
    </message>
    <message>
      <source>The last one</source>
      <translation>最后一个</translation>
    </message>
    <message>
      <source>How many there are</source>
      <translation>共有多少个</translation>
    </message>
    <message>
      <source>The text after a sign</source>
      <translation>某个符号之后的文本</translation>
    </message>
    <message>
      <source>Selectors</source>
      <translation>选择器</translation>
    </message>
    <message>
      <source>By class</source>
      <translation>按 class</translation>
    </message>
    <message>
      <source>By id</source>
      <translation>按 id</translation>
    </message>
    <message>
      <source>Links anywhere inside a list item</source>
      <translation>列表项内任意位置的链接</translation>
    </message>
    <message>
      <source>Patterns</source>
      <translation>模式</translation>
    </message>
    <message>
      <source>A whole number</source>
      <translation>整数</translation>
    </message>
    <message>
      <source>Exactly four digits</source>
      <translation>恰好四位数字</translation>
    </message>
    <message>
      <source>Digits, points and commas</source>
      <translation>数字、小数点和逗号</translation>
    </message>
    <message>
      <source>A word</source>
      <translation>一个单词</translation>
    </message>
    <message>
      <source>Brackets mark the part to keep</source>
      <translation>用括号标出要保留的部分</translation>
    </message>
    <message>
      <source>As little as possible between two texts</source>
      <translation>两段文本之间尽可能短的内容</translation>
    </message>
    <message>
      <source>Everything up to a quote</source>
      <translation>引号之前的全部内容</translation>
    </message>
    <message>
      <source>Either of two texts</source>
      <translation>两段文本中的任意一段</translation>
    </message>
    <message>
      <source>Options</source>
      <translation>选项</translation>
    </message>
    <message>
      <source>Capitals and small letters count as the same</source>
      <translation>不区分大小写</translation>
    </message>
    <message>
      <source>“Any character” includes line breaks</source>
      <translation>“任意字符”包括换行符</translation>
    </message>
    <message>
      <source>The option {}</source>
      <translation>选项 {}</translation>
    </message>
    <message>
      <source>Keep as group {}:</source>
      <translation>保留为第 {} 组：</translation>
    </message>
    <message>
      <source>All of that</source>
      <translation>以上整体</translation>
    </message>
    <message>
      <source>The start and the end are those of each line</source>
      <translation>开头和结尾指每一行的开头和结尾</translation>
    </message>
    <message>
      <source>Only if this comes next:</source>
      <translation>仅当后面是：</translation>
    </message>
    <message>
      <source>Only if this does not come next:</source>
      <translation>仅当后面不是：</translation>
    </message>
    <message>
      <source>Only if this came before:</source>
      <translation>仅当前面是：</translation>
    </message>
    <message>
      <source>Only if this did not come before:</source>
      <translation>仅当前面不是：</translation>
    </message>
    <message>
      <source>Together:</source>
      <translation>作为整体：</translation>
    </message>
    <message>
      <source>Any character</source>
      <translation>任意字符</translation>
    </message>
    <message>
      <source>Or else</source>
      <translation>或者</translation>
    </message>
    <message>
      <source>The start</source>
      <translation>开头</translation>
    </message>
    <message>
      <source>The end</source>
      <translation>结尾</translation>
    </message>
    <message>
      <source>A digit</source>
      <translation>数字字符</translation>
    </message>
    <message>
      <source>Anything but a digit</source>
      <translation>非数字字符</translation>
    </message>
    <message>
      <source>A letter or digit</source>
      <translation>文字或数字</translation>
    </message>
    <message>
      <source>Anything but a letter or digit</source>
      <translation>文字和数字以外的字符</translation>
    </message>
    <message>
      <source>A space or line break</source>
      <translation>空格或换行符</translation>
    </message>
    <message>
      <source>Anything but a space</source>
      <translation>非空格字符</translation>
    </message>
    <message>
      <source>The edge of a word</source>
      <translation>单词的边界</translation>
    </message>
    <message>
      <source>A line break</source>
      <translation>换行符</translation>
    </message>
    <message>
      <source>Any character but these: {}</source>
      <translation>除这些以外的任意字符：{}</translation>
    </message>
    <message>
      <source>One of these: {}</source>
      <translation>其中之一：{}</translation>
    </message>
    <message>
      <source>The text “{}”</source>
      <translation>文本“{}”</translation>
    </message>
    <message>
      <source>any number of times</source>
      <translation>任意多次</translation>
    </message>
    <message>
      <source>once or more</source>
      <translation>一次或多次</translation>
    </message>
    <message>
      <source>or nothing</source>
      <translation>可有可无</translation>
    </message>
    <message>
      <source>{} to {} times</source>
      <translation>{} 到 {} 次</translation>
    </message>
    <message>
      <source>{} times or more</source>
      <translation>至少 {} 次</translation>
    </message>
    <message>
      <source>{} times</source>
      <translation>{} 次</translation>
    </message>
    <message>
      <source>{}, as few as will do</source>
      <translation>{}，尽可能少</translation>
    </message>
    <message>
      <source>And also:</source>
      <translation>再加上：</translation>
    </message>
    <message>
      <source>Start at the top of the page.</source>
      <translation>从页面顶部开始。</translation>
    </message>
    <message>
      <source>Start at the row.</source>
      <translation>从当前行开始。</translation>
    </message>
    <message>
      <source>Count them.</source>
      <translation>统计个数。</translation>
    </message>
    <message>
      <source>Add up their numbers.</source>
      <translation>对其中的数字求和。</translation>
    </message>
    <message>
      <source>Take the text of the first.</source>
      <translation>取第一个的文本。</translation>
    </message>
    <message>
      <source>Take the text of the first, with tidy spaces.</source>
      <translation>取第一个的文本，并去掉多余空格。</translation>
    </message>
    <message>
      <source>Read the JSON in it.</source>
      <translation>读取其中的 JSON。</translation>
    </message>
    <message>
      <source>Work out {}.</source>
      <translation>计算 {}。</translation>
    </message>
    <message>
      <source>Of all those, keep each {}.</source>
      <translation>在所有这些当中，只保留：{}。</translation>
    </message>
    <message>
      <source>Go up to the element around it.</source>
      <translation>上移到包含它的元素。</translation>
    </message>
    <message>
      <source>Take the attribute “{}”.</source>
      <translation>取属性“{}”。</translation>
    </message>
    <message>
      <source>anywhere inside</source>
      <translation>内部任意位置</translation>
    </message>
    <message>
      <source>directly inside</source>
      <translation>下一层</translation>
    </message>
    <message>
      <source>directly around it</source>
      <translation>上一层</translation>
    </message>
    <message>
      <source>around it</source>
      <translation>各个外层</translation>
    </message>
    <message>
      <source>after it, at the same level</source>
      <translation>其后的同级位置</translation>
    </message>
    <message>
      <source>before it, at the same level</source>
      <translation>其前的同级位置</translation>
    </message>
    <message>
      <source>later in the page</source>
      <translation>页面的后续部分</translation>
    </message>
    <message>
      <source>earlier in the page</source>
      <translation>页面的前面部分</translation>
    </message>
    <message>
      <source>that is the same element</source>
      <translation>当前元素本身</translation>
    </message>
    <message>
      <source>Find each {what} {where}</source>
      <translation>在{where}查找每个{what}</translation>
    </message>
    <message>
      <source>{}, {}.</source>
      <translation>{}，条件：{}。</translation>
    </message>
    <message>
      <source>element</source>
      <translation>元素</translation>
    </message>
    <message>
      <source>node</source>
      <translation>节点</translation>
    </message>
    <message>
      <source>piece of text</source>
      <translation>文本片段</translation>
    </message>
    <message>
      <source>comment</source>
      <translation>注释</translation>
    </message>
    <message>
      <source>link &lt;a&gt;</source>
      <translation>链接 &lt;a&gt;</translation>
    </message>
    <message>
      <source>picture &lt;img&gt;</source>
      <translation>图片 &lt;img&gt;</translation>
    </message>
    <message>
      <source>paragraph &lt;p&gt;</source>
      <translation>段落 &lt;p&gt;</translation>
    </message>
    <message>
      <source>list item &lt;li&gt;</source>
      <translation>列表项 &lt;li&gt;</translation>
    </message>
    <message>
      <source>table row &lt;tr&gt;</source>
      <translation>表格行 &lt;tr&gt;</translation>
    </message>
    <message>
      <source>table cell &lt;td&gt;</source>
      <translation>单元格 &lt;td&gt;</translation>
    </message>
    <message>
      <source>header cell &lt;th&gt;</source>
      <translation>表头单元格 &lt;th&gt;</translation>
    </message>
    <message>
      <source>heading &lt;{}&gt;</source>
      <translation>标题 &lt;{}&gt;</translation>
    </message>
    <message>
      <source>that is number {} of them</source>
      <translation>是其中第 {} 个</translation>
    </message>
    <message>
      <source>that is the last of them</source>
      <translation>是其中最后一个</translation>
    </message>
    <message>
      <source>that has the class “{}”</source>
      <translation>class 中有“{}”</translation>
    </message>
    <message>
      <source>whose {} is “{}”</source>
      <translation>{} 为“{}”</translation>
    </message>
    <message>
      <source>whose {} contains “{}”</source>
      <translation>{} 包含“{}”</translation>
    </message>
    <message>
      <source>whose {} starts with “{}”</source>
      <translation>{} 以“{}”开头</translation>
    </message>
    <message>
      <source>whose text is “{}”</source>
      <translation>文本为“{}”</translation>
    </message>
    <message>
      <source>whose text contains “{}”</source>
      <translation>文本包含“{}”</translation>
    </message>
    <message>
      <source>whose text starts with “{}”</source>
      <translation>文本以“{}”开头</translation>
    </message>
    <message>
      <source>that has the attribute “{}”</source>
      <translation>有属性“{}”</translation>
    </message>
    <message>
      <source>that holds a {}</source>
      <translation>内含{}</translation>
    </message>
    <message>
      <source>but not one {}</source>
      <translation>不满足（{}）</translation>
    </message>
    <message>
      <source>for which {} is true</source>
      <translation>{} 成立</translation>
    </message>
    <message>
      <source>Working on this page ran out of memory or was ended. Try again.</source>
      <translation>处理此页面时内存不足或被终止。请重试。</translation>
    </message>
    <message>
      <source>This was stopped after {:g} seconds. An XPath is slow when it searches the whole page again inside [ ]: start the inner path with .// or name a tag.</source>
      <translation>已在 {:g} 秒后停止。XPath 在 [ ] 内再次搜索整个页面时会很慢：请让内层路径以 .// 开头，或写明标签。</translation>
    </message>
    <message>
      <source>The step "{}" needs an xpath</source>
      <translation>步骤“{}”需要 xpath</translation>
    </message>
    <message>
      <source>The step "{}" needs a text</source>
      <translation>步骤“{}”需要 text</translation>
    </message>
    <message>
      <source>Currency</source>
      <translation>货币</translation>
    </message>
    <message>
      <source>SKU</source>
      <translation>SKU</translation>
    </message>
    <message>
      <source>GTIN</source>
      <translation>商品条码</translation>
    </message>
    <message>
      <source>Brand</source>
      <translation>品牌</translation>
    </message>
    <message>
      <source>Availability</source>
      <translation>库存状态</translation>
    </message>
    <message>
      <source>Reviews</source>
      <translation>评价数</translation>
    </message>
    <message>
      <source>Author</source>
      <translation>作者</translation>
    </message>
    <message>
      <source>Main text</source>
      <translation>正文</translation>
    </message>
    <message>
      <source>Email</source>
      <translation>电子邮箱</translation>
    </message>
    <message>
      <source>Social</source>
      <translation>社交媒体</translation>
    </message>
    <message>
      <source>Each row of the input table needs one cell for each of its columns</source>
      <translation>输入表的每一行都需要与列数相同的单元格</translation>
    </message>
    <message>
      <source>the link to follow</source>
      <translation>要打开的链接</translation>
    </message>
    <message>
      <source>The folder {} holds no saved pages (.html, .xml or .json). Choose another.</source>
      <translation>文件夹 {} 中没有已保存的网页（.html、.xml 或 .json）。请另选一个。</translation>
    </message>
    <message>
      <source>Follows the link</source>
      <translation>跟随链接</translation>
    </message>
    <message>
      <source>Counts up</source>
      <translation>页码递增</translation>
    </message>
    <message>
      <source>Presses a button</source>
      <translation>单击按钮</translation>
    </message>
    <message>
      <source>Scrolls for more</source>
      <translation>滚动加载</translation>
    </message>
    <message>
      <source>Problem</source>
      <translation>问题</translation>
    </message>
    <message>
      <source>"{}" is not an encoding such as utf-8, gbk or windows-1252</source>
      <translation>“{}”不是 utf-8、gbk 或 windows-1252 这样的编码</translation>
    </message>
    <message>
      <source>The address of {} holds a password, which would be saved with the rows. Take it out, and set the user name and password under Login.</source>
      <translation>{} 的网址中含有密码，它会随数据一起被保存。请去掉密码，改在“登录”中设置用户名和密码。</translation>
    </message>
    <message>
      <source>There are {:,} start addresses, and a run takes at most {:,}. Narrow the ranges, or split the job into several runs.</source>
      <translation>共有 {:,} 个起始网址，而一次运行最多 {:,} 个。请缩小范围，或分几次运行。</translation>
    </message>
    <message>
      <source>There is no file {}. Check its path, or start a web address with https://.</source>
      <translation>文件 {} 不存在。请检查路径；如果是网址，请以 https:// 开头。</translation>
    </message>
    <message>
      <source>The range in {} has a step of 0. Write it as [0-100:10].</source>
      <translation>{} 中范围的步长为 0。请写成 [0-100:10] 这样的形式。</translation>
    </message>
    <message>
      <source>"{}" is not a web address or a file.</source>
      <translation>“{}”不是网址，也不是文件。</translation>
    </message>
    <message>
      <source>No address is given.</source>
      <translation>没有提供网址。</translation>
    </message>
    <message>
      <source>{} An address looks like https://shop.example/books.</source>
      <translation>{}网址的格式如 https://shop.example/books。</translation>
    </message>
    <message>
      <source>text in quotes</source>
      <translation>带引号的文本</translation>
    </message>
    <message>
      <source>a whole number</source>
      <translation>整数</translation>
    </message>
    <message>
      <source>a number</source>
      <translation>数字</translation>
    </message>
    <message>
      <source>true or false</source>
      <translation>true 或 false</translation>
    </message>
    <message>
      <source>a list in [ ]</source>
      <translation>写在 [ ] 中的列表</translation>
    </message>
    <message>
      <source>a table</source>
      <translation>表</translation>
    </message>
    <message>
      <source> in "{}"</source>
      <translation>（位于“{}”）</translation>
    </message>
    <message>
      <source>The nearest known key is "{}".</source>
      <translation>最接近的有效键是“{}”。</translation>
    </message>
    <message>
      <source>Remove it.</source>
      <translation>请删除它。</translation>
    </message>
    <message>
      <source>has the unknown key "{}"{}. {}</source>
      <translation>含有未知的键“{}”{}。{}</translation>
    </message>
    <message>
      <source>lacks the key "{}"{}. Add it.</source>
      <translation>缺少键“{}”{}。请添加。</translation>
    </message>
    <message>
      <source>Use one of: {}.</source>
      <translation>请使用以下之一：{}。</translation>
    </message>
    <message>
      <source>Correct it.</source>
      <translation>请改正。</translation>
    </message>
    <message>
      <source>has a wrong value{}: {}{}. {}</source>
      <translation>含有错误的值{}：{}{}。{}</translation>
    </message>
    <message>
      <source>The recipe {} has format {!r}, and this PagePluck reads format {}. Update PagePluck, or correct the format line.</source>
      <translation>方案 {} 的格式为 {!r}，而此版本的 PagePluck 读取格式 {}。请升级 PagePluck，或改正 format 一行。</translation>
    </message>
    <message>
      <source>The recipe {} {}</source>
      <translation>方案 {} {}</translation>
    </message>
    <message>
      <source>The recipe {} cannot be opened: {}. Check its path.</source>
      <translation>无法打开方案 {}：{}。请检查路径。</translation>
    </message>
    <message>
      <source>The recipe {} is not UTF-8 text. Save it again as UTF-8.</source>
      <translation>方案 {} 不是 UTF-8 文本。请以 UTF-8 编码重新保存。</translation>
    </message>
    <message>
      <source>The recipe {} is not valid TOML: {}. Correct that line; text with a \ in it goes in 'single quotes'.</source>
      <translation>方案 {} 不是有效的 TOML：{}。请改正该行；含有 \ 的文本要放在 '单引号' 中。</translation>
    </message>
    <message>
      <source>The recipe cannot be saved as {}: {}. Choose another folder or name.</source>
      <translation>无法把方案保存为 {}：{}。请另选文件夹或名称。</translation>
    </message>
    <message>
      <source>The recipe has no columns. Click a value in the page, or add a [[columns]] table.</source>
      <translation>方案中没有列。请单击页面中的一个值，或添加 [[columns]] 表。</translation>
    </message>
    <message>
      <source>"deeper" belongs to the pages that a menu leads to. Move it into [follow].</source>
      <translation>“deeper”属于菜单所指向的页面。请把它移到 [follow] 中。</translation>
    </message>
    <message>
      <source>{} columns are named "{}". Give each a name of its own.</source>
      <translation>有 {} 列都叫“{}”。请为它们取不同的名称。</translation>
    </message>
    <message>
      <source>A [follow] table has no link. Add the link to open, such as link = ".//a".</source>
      <translation>[follow] 表中没有 link。请添加要打开的链接，例如 link = ".//a"。</translation>
    </message>
    <message>
      <source>In "{}"</source>
      <translation>在“{}”中</translation>
    </message>
    <message>
      <source>In the step "{}"</source>
      <translation>在步骤“{}”中</translation>
    </message>
    <message>
      <source>Column "{}" names its files from "{}", which is no column of its page or of one above. Choose another.</source>
      <translation>“{}”列按“{}”为文件命名，但本级和上级页面都没有这一列。请另选一列。</translation>
    </message>
    <message>
      <source>Column "{}"</source>
      <translation>“{}”列</translation>
    </message>
    <message>
      <source>A column has no name. Give it one.</source>
      <translation>有一列没有名称。请为它命名。</translation>
    </message>
    <message>
      <source>{} takes "{}". Use {}, or an attribute: @title.</source>
      <translation>{}的 take 为“{}”。请使用 {}，或某个属性，如 @title。</translation>
    </message>
    <message>
      <source>{} has both a fact and a place in the page. Remove one of them.</source>
      <translation>{}同时指定了通用字段和页面位置。请删除其中一个。</translation>
    </message>
    <message>
      <source>{} has "sites", which need a fact or a label. Use "otherwise".</source>
      <translation>{}含有 "sites"，这需要 fact 或 label。请改用 "otherwise"。</translation>
    </message>
    <message>
      <source>{} does not say where its value is. Give it an xpath or a regex.</source>
      <translation>{}没有指明值的位置。请为它设置 xpath 或 regex。</translation>
    </message>
    <message>
      <source>{} stops at a date, but holds none. Make its type date, or take all rows.</source>
      <translation>{}设置了截止日期，但它不是日期列。请把类型设为日期，或采集所有行。</translation>
    </message>
    <message>
      <source>{} names a cell, which needs rows of kind "table". Use an xpath instead.</source>
      <translation>{}指定了 cell，这要求行的 kind 为“table”。请改用 xpath。</translation>
    </message>
    <message>
      <source>{} names a group, which needs rows of kind "regex". Use an xpath instead.</source>
      <translation>{}指定了 group，这要求行的 kind 为“regex”。请改用 xpath。</translation>
    </message>
    <message>
      <source>The proxy's address cannot be used. Write it as http://proxy.example:8080.</source>
      <translation>无法使用该代理地址。请写成 http://proxy.example:8080 这样的形式。</translation>
    </message>
    <message>
      <source>The secret "{}" was not sent: {} is not encrypted, so the proxy that the recipe names could read it. Use https, or set the proxy for the whole system instead.</source>
      <translation>凭据“{}”未发送：{} 未加密，方案指定的代理可能读到它。请使用 https，或改为设置系统代理。</translation>
    </message>
    <message>
      <source>{} was not sent to {}, because {}_SITE does not name that site. If the secret belongs there, set {}_SITE={}.</source>
      <translation>{} 未发送给 {}，因为 {}_SITE 没有指定该网站。如果凭据确实属于该网站，请设置 {}_SITE={}。</translation>
    </message>
    <message>
      <source>No secret "{}" is kept for {}. Enter it in the window, run "pagepluck secret {} {}", or set the variables {} and {}_SITE={}.</source>
      <translation>没有为 {1} 保存凭据“{0}”。请在窗口中输入，或执行“pagepluck secret {2} {3}”，或设置环境变量 {4} 和 {5}_SITE={6}。</translation>
    </message>
    <message>
      <source>Your sign-in at {} is no longer remembered.</source>
      <translation>你在 {} 的登录状态已失效。</translation>
    </message>
    <message>
      <source>PagePluck needs your password for {}.</source>
      <translation>PagePluck 需要你在 {} 的密码。</translation>
    </message>
    <message>
      <source>PagePluck needs the secret "{}" for {}.</source>
      <translation>PagePluck 需要用于 {1} 的凭据“{0}”。</translation>
    </message>
    <message>
      <source>That is not an address for alerts. Give a webhook's https:// address, or an Apprise address such as mailtos://user:password@example.com.</source>
      <translation>这不是通知地址。请给出 webhook 的 https:// 地址，或 Apprise 地址，例如 mailtos://user:password@example.com。</translation>
    </message>
    <message>
      <source>Type e-mail addresses such as ann@example.com.</source>
      <translation>请输入电子邮件地址，例如 ann@example.com。</translation>
    </message>
    <message>
      <source>Type the mail server like smtp.example.com or smtp.example.com:465.</source>
      <translation>请按 smtp.example.com 或 smtp.example.com:465 的形式输入邮件服务器。</translation>
    </message>
    <message>
      <source>E-mail to {}</source>
      <translation>发邮件给 {}</translation>
    </message>
    <message>
      <source>Webhook at {}</source>
      <translation>{} 上的 webhook</translation>
    </message>
    <message>
      <source>The addresses for alerts cannot be read. Unlock the keyring, or add them again.</source>
      <translation>无法读取通知地址。请解锁密钥环，或重新添加。</translation>
    </message>
    <message>
      <source>This is a test. Alerts about {} will come here.</source>
      <translation>这是一条测试。关于 {} 的通知会发到这里。</translation>
    </message>
    <message>
      <source>PagePluck: a test</source>
      <translation>PagePluck：测试</translation>
    </message>
    <message>
      <source>The alert was not sent ({}). Check the address, its password and the network. {}</source>
      <translation>通知没有发出（{}）。请检查地址、密码和网络。{}</translation>
    </message>
    <message>
      <source>It is tried again after the next refresh.</source>
      <translation>下次刷新后会再试。</translation>
    </message>
    <message>
      <source>{}: trouble with the refresh</source>
      <translation>{}：刷新出现问题</translation>
    </message>
    <message>
      <source>{}: a limit was passed</source>
      <translation>{}：超过了界限</translation>
    </message>
    <message>
      <source>No rows were found, where the last check had {:,}.</source>
      <translation>没有找到任何行，而上次检查有 {:,} 行。</translation>
    </message>
    <message>
      <source>{}, where the last check had {:,}</source>
      <translation>{}，而上次检查有 {:,} 行</translation>
    </message>
    <message>
      <source>The next page is no longer found: there are only {}.</source>
      <translation>已找不到下一页：只有 {}。</translation>
    </message>
    <message>
      <source>Most rows have vanished: there are only {}.</source>
      <translation>大部分行已消失：只有 {}。</translation>
    </message>
    <message>
      <source>The column "{}" {}.</source>
      <translation>“{}”列{}。</translation>
    </message>
    <message>
      <source>No rows are found, where there were {:,}.</source>
      <translation>没有找到任何行，而原来有 {:,} 行。</translation>
    </message>
    <message>
      <source>The next page is no longer found.</source>
      <translation>已找不到下一页。</translation>
    </message>
    <message>
      <source>was full, and is now empty in {:,} of {}</source>
      <translation>原本都有值，现在 {1}中有 {0:,} 行为空</translation>
    </message>
    <message>
      <source>held values such as "{}", and now has another kind, such as "{}"</source>
      <translation>原本是“{}”这样的值，现在变成了另一类，例如“{}”</translation>
    </message>
    <message>
      <source>Another check of this watch is still going on, so this one is skipped.</source>
      <translation>此监控的另一次检查仍在进行，本次已跳过。</translation>
    </message>
    <message>
      <source>No earlier check read every page, so some new rows may have been there before.</source>
      <translation>此前没有一次检查读完所有页面，因此有些新增行可能早已存在。</translation>
    </message>
    <message>
      <source>The check was stopped.</source>
      <translation>检查已停止。</translation>
    </message>
    <message>
      <source>The pages failed.</source>
      <translation>页面读取失败。</translation>
    </message>
    <message>
      <source>No row passes the filters, so the output is left as it was.</source>
      <translation>没有符合筛选条件的行，输出保持原样。</translation>
    </message>
    <message>
      <source>The recipe finds no rows.</source>
      <translation>方案没有找到任何行。</translation>
    </message>
    <message>
      <source>Only the first {} changes are listed here.</source>
      <translation>这里只列出前 {} 项更改。</translation>
    </message>
    <message>
      <source>The site seems to have changed its layout. Nothing was saved, and the last good rows stay.</source>
      <translation>网站似乎已改版。本次未保存任何内容，上次正常的数据仍然保留。</translation>
    </message>
    <message>
      <source>Nothing was saved. {}</source>
      <translation>未保存任何内容。{}</translation>
    </message>
    <message>
      <source>First run: {}.</source>
      <translation>首次运行：{}。</translation>
    </message>
    <message>
      <source>Checked {}: {}.</source>
      <translation>已检查 {}：{}。</translation>
    </message>
    <message>
      <source>{} failed.</source>
      <translation>{}失败。</translation>
    </message>
    <message>
      <source>Chosen categories that were not found: {}.</source>
      <translation>未找到的选定分类：{}。</translation>
    </message>
    <message>
      <source>The list now goes on over more pages, which were not read.</source>
      <translation>列表现在有多页，后面的页未读取。</translation>
    </message>
    <message>
      <source>Fewer rows came than the site states.</source>
      <translation>得到的行数少于网站标明的数量。</translation>
    </message>
    <message>
      <source>A page that had rows came back empty.</source>
      <translation>有一个原本有数据的页面现在是空的。</translation>
    </message>
    <message>
      <source>{} could not be checked.</source>
      <translation>有 {}未能检查。</translation>
    </message>
    <message>
      <source>unchanged</source>
      <translation>未变</translation>
    </message>
    <message>
      <source>found again</source>
      <translation>已重新找到</translation>
    </message>
    <message>
      <source>not found</source>
      <translation>未找到</translation>
    </message>
    <message>
      <source>not checked</source>
      <translation>未检查</translation>
    </message>
    <message>
      <source>Link to follow</source>
      <translation>要打开的链接</translation>
    </message>
    <message>
      <source>Next page</source>
      <translation>下一页</translation>
    </message>
    <message>
      <source>"{}" is not a time from a second to a year. Write it like 30m, 6h, 1d or 1w.</source>
      <translation>“{}”不是一秒到一年之间的时长。请写成 30m、6h、1d 或 1w 这样的形式。</translation>
    </message>
    <message>
      <source>cron cannot take the name of this folder: {}</source>
      <translation>cron 无法使用这个文件夹的名称：{}</translation>
    </message>
    <message>
      <source>The system's schedule cannot be changed: {}</source>
      <translation>无法更改系统的计划任务：{}</translation>
    </message>
    <message>
      <source>The system's scheduler ({}) is missing or does not answer. Install it, or let jobs refresh only while PagePluck is open.</source>
      <translation>系统的计划程序（{}）不存在或没有响应。请安装它，或只在 PagePluck 打开时刷新任务。</translation>
    </message>
    <message>
      <source>The system's scheduler refused: {} Jobs can still refresh while PagePluck is open.</source>
      <translation>系统的计划程序拒绝了：{} PagePluck 打开时任务仍可刷新。</translation>
    </message>
    <message>
      <source>The list now goes on over more pages, so the job takes them all.</source>
      <translation>列表现在有多页，因此任务会采集所有页。</translation>
    </message>
    <message>
      <source>The last refresh was undone.</source>
      <translation>上次刷新已撤销。</translation>
    </message>
    <message>
      <source>There is no display for the window. Use `pagepluck run` or `pagepluck demo -o books.xlsx`.</source>
      <translation>没有可显示窗口的图形界面。请使用 `pagepluck run` 或 `pagepluck demo -o books.xlsx`。</translation>
    </message>
    <message>
      <source>The window needs a system library that is missing: {}. docs/guide/install.md lists them all.</source>
      <translation>窗口缺少所需的系统库：{}。完整清单见 docs/guide/install.md。</translation>
    </message>
    <message>
      <source>Steps</source>
      <translation>步骤</translation>
    </message>
    <message>
      <source>Change the step</source>
      <translation>更改步骤</translation>
    </message>
    <message>
      <source>Click “{what}”</source>
      <translation>单击“{what}”</translation>
    </message>
    <message>
      <source>Click every “{what}”, on each page</source>
      <translation>在每一页单击所有“{what}”</translation>
    </message>
    <message>
      <source>Open the tab “{what}” too</source>
      <translation>再打开标签页“{what}”</translation>
    </message>
    <message>
      <source>Type your password in “{what}”</source>
      <translation>在“{what}”中输入你的密码</translation>
    </message>
    <message>
      <source>Type “{text}” in “{what}”</source>
      <translation>在“{what}”中输入“{text}”</translation>
    </message>
    <message>
      <source>Press Enter in “{what}”</source>
      <translation>在“{what}”中按 Enter 键</translation>
    </message>
    <message>
      <source>Choose “{text}” in “{what}”</source>
      <translation>在“{what}”中选择“{text}”</translation>
    </message>
    <message>
      <source>Wait for “{what}”</source>
      <translation>等待“{what}”出现</translation>
    </message>
    <message>
      <source>Scroll to the end</source>
      <translation>滚动到底部</translation>
    </message>
    <message>
      <source>{}, if it is there</source>
      <translation>{}（如果有）</translation>
    </message>
    <message>
      <source>Copy as &amp;Python</source>
      <translation>复制为 Python 代码(&amp;P)</translation>
    </message>
    <message>
      <source>Copy as Python</source>
      <translation>复制为 Python 代码</translation>
    </message>
    <message>
      <source>The script does not run the page's JavaScript. Recipe &gt; Copy as Python gives one that does.</source>
      <translation>此脚本不会运行页面的 JavaScript。“方案 &gt; 复制为 Python 代码”得到的脚本可以。</translation>
    </message>
    <message>
      <source>Copied. Paste it into a .py file.</source>
      <translation>已复制。请粘贴到 .py 文件中。</translation>
    </message>
    <message>
      <source>Sitemap imported</source>
      <translation>站点地图已导入</translation>
    </message>
    <message>
      <source>Run s&amp;ettings…</source>
      <translation>运行设置(&amp;E)…</translation>
    </message>
    <message>
      <source>Whole site</source>
      <translation>整个网站</translation>
    </message>
    <message>
      <source>&amp;Whole site…</source>
      <translation>整个网站(&amp;W)…</translation>
    </message>
    <message>
      <source>Run settings</source>
      <translation>运行设置</translation>
    </message>
    <message>
      <source>&amp;Output settings…</source>
      <translation>输出设置(&amp;O)…</translation>
    </message>
    <message>
      <source>Run to a &amp;database…</source>
      <translation>运行并存入数据库(&amp;D)…</translation>
    </message>
    <message>
      <source>&amp;Past runs…</source>
      <translation>运行记录(&amp;P)…</translation>
    </message>
    <message>
      <source>Choose a table</source>
      <translation>选择数据表</translation>
    </message>
    <message>
      <source>Run</source>
      <translation>运行</translation>
    </message>
    <message>
      <source>Save to a database</source>
      <translation>保存到数据库</translation>
    </message>
    <message>
      <source>1 row is exactly like an earlier one.</source>
      <translation>有 1 行与前面的行完全相同。</translation>
    </message>
    <message>
      <source>{} rows are exactly like earlier ones.</source>
      <translation>有 {} 行与前面的行完全相同。</translation>
    </message>
    <message>
      <source>Save without repeats</source>
      <translation>去除重复后保存</translation>
    </message>
    <message>
      <source>Output settings</source>
      <translation>输出设置</translation>
    </message>
    <message>
      <source>Past runs</source>
      <translation>运行记录</translation>
    </message>
    <message>
      <source>&amp;Start addresses…</source>
      <translation>起始网址(&amp;S)…</translation>
    </message>
    <message>
      <source>Fill in the search &amp;form…</source>
      <translation>填写搜索表单(&amp;F)…</translation>
    </message>
    <message>
      <source>&amp;Login…</source>
      <translation>登录(&amp;L)…</translation>
    </message>
    <message>
      <source>Re&amp;quest…</source>
      <translation>请求(&amp;Q)…</translation>
    </message>
    <message>
      <source>Speed and &amp;manners…</source>
      <translation>速度与访问规则(&amp;M)…</translation>
    </message>
    <message>
      <source>&amp;Encoding…</source>
      <translation>编码(&amp;E)…</translation>
    </message>
    <message>
      <source>Links</source>
      <translation>链接</translation>
    </message>
    <message>
      <source>Show the next search</source>
      <translation>显示下一条搜索</translation>
    </message>
    <message>
      <source>Count up the page number…</source>
      <translation>按页码递增翻页…</translation>
    </message>
    <message>
      <source>A password is kept in this computer's own store for them, never in a recipe or workbook.</source>
      <translation>密码保存在这台电脑自带的密码库中，绝不写入方案或工作簿。</translation>
    </message>
    <message>
      <source>This computer has no store for passwords (a keyring), so PagePluck keeps a password only until it closes, and then asks for it again.</source>
      <translation>这台电脑没有密码库（密钥环），因此 PagePluck 只在关闭前记住密码，之后会再次询问。</translation>
    </message>
    <message>
      <source>Kept; type here to change it</source>
      <translation>已保存；在此输入可更改</translation>
    </message>
    <message>
      <source>Encoding</source>
      <translation>编码</translation>
    </message>
    <message>
      <source>Click the line in which the page's words read right.</source>
      <translation>请单击页面文字显示正常的那一行。</translation>
    </message>
    <message>
      <source>The site is searched once for each line below, and all the results go in one table. A dropdown can also be searched with every one of its options.</source>
      <translation>下面每一行都会在网站上搜索一次，所有结果汇总到一张表中。下拉列表也可以逐个选项搜索。</translation>
    </message>
    <message>
      <source>Fill in the search form</source>
      <translation>填写搜索表单</translation>
    </message>
    <message>
      <source>PagePluck signs in before a run, and again if the session ends. The password goes only to this site. If the login needs a code or a puzzle, sign in yourself in Browse mode instead.</source>
      <translation>PagePluck 会在运行前登录，会话结束时会重新登录。密码只发送给此网站。如果登录需要验证码或拼图，请改在浏览模式下自己登录。</translation>
    </message>
    <message>
      <source>Login</source>
      <translation>登录</translation>
    </message>
    <message>
      <source>Type the password.</source>
      <translation>请输入密码。</translation>
    </message>
    <message>
      <source>For a site with no next link. The number is counted up until a page brings no new rows.</source>
      <translation>适用于没有下一页链接的网站。页码会一直递增，直到某一页没有新的行。</translation>
    </message>
    <message>
      <source>Count up the page number</source>
      <translation>按页码递增翻页</translation>
    </message>
    <message>
      <source>This leads to no other page. Name the number, and give a step other than 0.</source>
      <translation>这样不会翻到其他页面。请填写页码参数名，并把步长设为 0 以外的数。</translation>
    </message>
    <message>
      <source>What is sent for the start address. To copy a request from your browser, press F12, right-click it under Network and choose Copy as cURL. Secret values go to the keyring, never into the recipe.</source>
      <translation>这是访问起始网址时发送的内容。要从浏览器复制请求，请按 F12，在“网络”中右键单击该请求，选择“复制为 cURL”。凭据会存入密钥环，不会写进方案。</translation>
    </message>
    <message>
      <source>Request</source>
      <translation>请求</translation>
    </message>
    <message>
      <source>This is the number of results</source>
      <translation>这是结果总数</translation>
    </message>
    <message>
      <source>Click where the page says how many results there are.</source>
      <translation>请单击页面上写着共有多少条结果的地方。</translation>
    </message>
    <message>
      <source>Click the number of results…</source>
      <translation>单击结果总数…</translation>
    </message>
    <message>
      <source>Remove the total</source>
      <translation>移除总数</translation>
    </message>
    <message>
      <source>Do not check the number of results</source>
      <translation>不核对结果总数</translation>
    </message>
    <message>
      <source>Enter the password…</source>
      <translation>输入密码…</translation>
    </message>
    <message>
      <source>Enter it…</source>
      <translation>输入…</translation>
    </message>
    <message>
      <source>Password</source>
      <translation>密码</translation>
    </message>
    <message>
      <source>Type your password for this site. It goes nowhere else.</source>
      <translation>请输入你在此网站的密码。它不会发送到别处。</translation>
    </message>
    <message>
      <source>The recipe needs a secret that this computer does not have. Give it only if it belongs to this site.</source>
      <translation>方案需要一项凭据，但这台电脑上没有。请确认它属于此网站后再提供。</translation>
    </message>
    <message>
      <source>Secret</source>
      <translation>凭据</translation>
    </message>
    <message>
      <source>Type or paste the value.</source>
      <translation>请输入或粘贴它的值。</translation>
    </message>
    <message>
      <source>A site that is asked too fast may turn you away. A run also slows down by itself when a site struggles.</source>
      <translation>请求过快可能被网站拒绝。网站响应吃力时，运行也会自动放慢。</translation>
    </message>
    <message>
      <source>Speed and manners</source>
      <translation>速度与访问规则</translation>
    </message>
    <message>
      <source>One address on each line. For numbered pages write a range: shop.example/books?page=[1-50]</source>
      <translation>每行一个网址。带页码的页面可写成范围：shop.example/books?page=[1-50]</translation>
    </message>
    <message>
      <source>Start addresses</source>
      <translation>起始网址</translation>
    </message>
    <message>
      <source>&amp;Practice site</source>
      <translation>练习网站(&amp;P)</translation>
    </message>
    <message>
      <source>&amp;About PagePluck</source>
      <translation>关于 PagePluck(&amp;A)</translation>
    </message>
    <message>
      <source>About PagePluck</source>
      <translation>关于 PagePluck</translation>
    </message>
    <message>
      <source>PagePluck manual</source>
      <translation>PagePluck 手册（英文）</translation>
    </message>
    <message>
      <source>Choose the categories</source>
      <translation>选择分类</translation>
    </message>
    <message>
      <source>The new table has replaced these columns: {}.</source>
      <translation>新表格已取代以下列：{}。</translation>
    </message>
    <message>
      <source>Undo</source>
      <translation>撤销</translation>
    </message>
    <message>
      <source>Add column</source>
      <translation>添加列</translation>
    </message>
    <message>
      <source>Add an alert</source>
      <translation>添加通知</translation>
    </message>
    <message>
      <source>Job settings</source>
      <translation>任务设置</translation>
    </message>
    <message>
      <source>Yesterday {:%H:%M}</source>
      <translation>昨天 {:%H:%M}</translation>
    </message>
    <message>
      <source>Today {:%H:%M}</source>
      <translation>今天 {:%H:%M}</translation>
    </message>
    <message>
      <source>Tomorrow {:%H:%M}</source>
      <translation>明天 {:%H:%M}</translation>
    </message>
    <message>
      <source>{:%d %b %H:%M}</source>
      <translation>{:%m-%d %H:%M}</translation>
    </message>
    <message>
      <source>Choose the columns to keep</source>
      <translation>选择要保留的列</translation>
    </message>
    <message>
      <source>&amp;New recipe</source>
      <translation>新建方案(&amp;N)</translation>
    </message>
    <message>
      <source>&amp;Open…</source>
      <translation>打开(&amp;O)…</translation>
    </message>
    <message>
      <source>&amp;Save recipe</source>
      <translation>保存方案(&amp;S)</translation>
    </message>
    <message>
      <source>Save recipe &amp;as…</source>
      <translation>方案另存为(&amp;A)…</translation>
    </message>
    <message>
      <source>Allow this recipe?</source>
      <translation>允许这个方案吗？</translation>
    </message>
    <message>
      <source>Its text</source>
      <translation>它的文本</translation>
    </message>
    <message>
      <source>Its link</source>
      <translation>它的链接</translation>
    </message>
    <message>
      <source>Its image</source>
      <translation>它的图片</translation>
    </message>
    <message>
      <source>Its stars, as a number</source>
      <translation>它的星级（数字）</translation>
    </message>
    <message>
      <source>Its stated rating; grey stars give none</source>
      <translation>其标明的评分；灰色星星不算</translation>
    </message>
    <message>
      <source>Yes or No, for a tick or an icon</source>
      <translation>Yes 或 No，用于勾选框或图标</translation>
    </message>
    <message>
      <source>Its path in a menu or breadcrumb</source>
      <translation>它在菜单或导航中的路径</translation>
    </message>
    <message>
      <source>Its HTML</source>
      <translation>它的 HTML</translation>
    </message>
    <message>
      <source>The main text</source>
      <translation>正文</translation>
    </message>
    <message>
      <source>The page's address</source>
      <translation>页面的网址</translation>
    </message>
    <message>
      <source>The search keyword</source>
      <translation>搜索关键词</translation>
    </message>
    <message>
      <source>Edit column</source>
      <translation>编辑列</translation>
    </message>
    <message>
      <source>Regex builder</source>
      <translation>正则表达式生成器</translation>
    </message>
    <message>
      <source>Keep only a part of {}</source>
      <translation>只保留 {} 的一部分</translation>
    </message>
    <message>
      <source>Repair the recipe</source>
      <translation>修复方案</translation>
    </message>
    <message>
      <source>Rows on their own sheet</source>
      <translation>单独成表的行</translation>
    </message>
    <message>
      <source>Clean up “{}”</source>
      <translation>清理“{}”</translation>
    </message>
    <message>
      <source>Trim the start or end</source>
      <translation>去掉开头或结尾</translation>
    </message>
    <message>
      <source>Replace</source>
      <translation>替换</translation>
    </message>
    <message>
      <source>Split and keep a piece</source>
      <translation>拆分并保留一段</translation>
    </message>
    <message>
      <source>Keep the first number</source>
      <translation>保留第一个数字</translation>
    </message>
    <message>
      <source>Fill empty cells</source>
      <translation>填充空单元格</translation>
    </message>
    <message>
      <source>Type</source>
      <translation>类型</translation>
    </message>
    <message>
      <source>Change type</source>
      <translation>更改类型</translation>
    </message>
    <message>
      <source>Clean up</source>
      <translation>清理</translation>
    </message>
    <message>
      <source>Change or remove steps…</source>
      <translation>更改或删除步骤…</translation>
    </message>
    <message>
      <source>Split into columns…</source>
      <translation>拆分为多列…</translation>
    </message>
    <message>
      <source>Put these rows on their own sheet…</source>
      <translation>把这些行放到单独的工作表…</translation>
    </message>
    <message>
      <source>Stop at a date…</source>
      <translation>按日期截止…</translation>
    </message>
    <message>
      <source>Date and time</source>
      <translation>日期和时间</translation>
    </message>
    <message>
      <source>Decide from the values</source>
      <translation>根据值自动判断</translation>
    </message>
    <message>
      <source>Decimal point: 1,234.5</source>
      <translation>小数点为句点：1,234.5</translation>
    </message>
    <message>
      <source>Decimal comma: 1.234,5</source>
      <translation>小数点为逗号：1.234,5</translation>
    </message>
    <message>
      <source>Day first</source>
      <translation>日在前</translation>
    </message>
    <message>
      <source>Month first</source>
      <translation>月在前</translation>
    </message>
    <message>
      <source>Year first</source>
      <translation>年在前</translation>
    </message>
    <message>
      <source>Split “{}” into columns</source>
      <translation>把“{}”拆分为多列</translation>
    </message>
    <message>
      <source>Stop at a date</source>
      <translation>按日期截止</translation>
    </message>
    <message>
      <source>&amp;Undo</source>
      <translation>撤销(&amp;U)</translation>
    </message>
    <message>
      <source>&amp;Redo</source>
      <translation>重做(&amp;R)</translation>
    </message>
    <message>
      <source>&amp;Find in the source</source>
      <translation>在源代码中查找(&amp;F)</translation>
    </message>
    <message>
      <source>Go to the &amp;message</source>
      <translation>转到提示消息(&amp;M)</translation>
    </message>
    <message>
      <source>Zoom &amp;in</source>
      <translation>放大(&amp;I)</translation>
    </message>
    <message>
      <source>Zoom &amp;out</source>
      <translation>缩小(&amp;O)</translation>
    </message>
    <message>
      <source>Fit to the win&amp;dow</source>
      <translation>适应窗口(&amp;D)</translation>
    </message>
    <message>
      <source>Page &amp;without its styles</source>
      <translation>不带样式显示页面(&amp;W)</translation>
    </message>
    <message>
      <source>&amp;Expert panels</source>
      <translation>高级面板(&amp;E)</translation>
    </message>
    <message>
      <source>Show or hide the tree, the source and XPath</source>
      <translation>显示或隐藏结构、源代码和 XPath</translation>
    </message>
    <message>
      <source>As the system</source>
      <translation>跟随系统</translation>
    </message>
    <message>
      <source>Light</source>
      <translation>浅色</translation>
    </message>
    <message>
      <source>Dark</source>
      <translation>深色</translation>
    </message>
    <message>
      <source>Appearan&amp;ce</source>
      <translation>外观(&amp;C)</translation>
    </message>
    <message>
      <source>The language changes when you next start PagePluck.</source>
      <translation>下次启动 PagePluck 时生效。The language changes at the next start.</translation>
    </message>
    <message>
      <source>&amp;Language</source>
      <translation>语言/Language(&amp;L)</translation>
    </message>
    <message>
      <source>&amp;Quit</source>
      <translation>退出(&amp;Q)</translation>
    </message>
    <message>
      <source>Loading {}…</source>
      <translation>正在加载 {}…</translation>
    </message>
    <message>
      <source>Paste the address of a page, or try the practice site.</source>
      <translation>请粘贴网址，或试试练习网站。</translation>
    </message>
    <message>
      <source>Click a category to leave it out or take it. The products' values are under “List page”.</source>
      <translation>点击一个分类即可排除或选上它。商品的值在“列表页”下。</translation>
    </message>
    <message>
      <source>This is one row's detail page. Click each value that you want from it.</source>
      <translation>这是其中一行的详情页。请逐个单击想要的值。</translation>
    </message>
    <message>
      <source>Click a value that you want, such as a title or a price.</source>
      <translation>请单击一个想要的值，例如标题或价格。</translation>
    </message>
    <message>
      <source>Click more values, check them on the sample pages below, then press Run.</source>
      <translation>继续单击其他值，在下方的示例页面上核对，然后按“运行”。</translation>
    </message>
    <message>
      <source>Click more values to add columns, and the “next” link if there is one. Then press Run.</source>
      <translation>点击更多的值以添加列；如有“下一页”链接，也请点击它。然后按“运行”。</translation>
    </message>
    <message>
      <source>Click more values to add columns, or press Run to get your workbook.</source>
      <translation>单击其他值可添加列，或按“运行”生成工作簿。</translation>
    </message>
    <message>
      <source>contains</source>
      <translation>包含</translation>
    </message>
    <message>
      <source>does not contain</source>
      <translation>不包含</translation>
    </message>
    <message>
      <source>is</source>
      <translation>等于</translation>
    </message>
    <message>
      <source>is not</source>
      <translation>不等于</translation>
    </message>
    <message>
      <source>is at least</source>
      <translation>大于或等于</translation>
    </message>
    <message>
      <source>is at most</source>
      <translation>小于或等于</translation>
    </message>
    <message>
      <source>is not empty</source>
      <translation>不为空</translation>
    </message>
    <message>
      <source>is empty</source>
      <translation>为空</translation>
    </message>
    <message>
      <source>No repeats of {}</source>
      <translation>{} 不重复</translation>
    </message>
    <message>
      <source>Remove</source>
      <translation>删除</translation>
    </message>
    <message>
      <source>Excel workbook (*.xlsx)</source>
      <translation>Excel 工作簿 (*.xlsx)</translation>
    </message>
    <message>
      <source>CSV (*.csv)</source>
      <translation>CSV (*.csv)</translation>
    </message>
    <message>
      <source>JSON (*.json)</source>
      <translation>JSON (*.json)</translation>
    </message>
    <message>
      <source>JSON Lines (*.jsonl)</source>
      <translation>JSON Lines (*.jsonl)</translation>
    </message>
    <message>
      <source>SQLite database (*.sqlite)</source>
      <translation>SQLite 数据库 (*.sqlite)</translation>
    </message>
    <message>
      <source>Add the new rows to</source>
      <translation>把新行追加到</translation>
    </message>
    <message>
      <source>Save the rows</source>
      <translation>保存数据</translation>
    </message>
    <message>
      <source>Licence text</source>
      <translation>许可证文本</translation>
    </message>
    <message>
      <source>Licences</source>
      <translation>许可证</translation>
    </message>
    <message>
      <source>PagePluck {} turns web pages into an Excel workbook.
It is free software under the MIT License. It uses Qt under the LGPL, version 3, and the other work listed here.</source>
      <translation>PagePluck {} 把网页变成 Excel 工作簿。
它是采用 MIT 许可证的自由软件，依据 LGPL 第 3 版使用 Qt，并使用了此处列出的其他作品。</translation>
    </message>
    <message>
      <source>&amp;Back</source>
      <translation>后退(&amp;B)</translation>
    </message>
    <message>
      <source>&amp;Forward</source>
      <translation>前进(&amp;F)</translation>
    </message>
    <message>
      <source>&amp;Reload</source>
      <translation>重新加载(&amp;R)</translation>
    </message>
    <message>
      <source>Stop loading</source>
      <translation>停止加载</translation>
    </message>
    <message>
      <source>Go to the &amp;address</source>
      <translation>转到地址栏(&amp;A)</translation>
    </message>
    <message>
      <source>Address of a page, or a file</source>
      <translation>网址或文件</translation>
    </message>
    <message>
      <source>Open a &amp;list of addresses…</source>
      <translation>打开网址列表(&amp;L)…</translation>
    </message>
    <message>
      <source>Lists (*.txt *.csv *.tsv *.xlsx);;All files (*)</source>
      <translation>列表 (*.txt *.csv *.tsv *.xlsx);;所有文件 (*)</translation>
    </message>
    <message>
      <source>Open a list of addresses</source>
      <translation>打开网址列表</translation>
    </message>
    <message>
      <source>Collect from its addresses</source>
      <translation>从其中的网址采集</translation>
    </message>
    <message>
      <source>This table lists web addresses.</source>
      <translation>这张表列出的是网址。</translation>
    </message>
    <message>
      <source>This column says why a row has no result</source>
      <translation>此列说明某一行为何没有结果</translation>
    </message>
    <message>
      <source>This column comes from your list: change it there</source>
      <translation>此列来自你的列表：请在那里修改</translation>
    </message>
    <message>
      <source>Change the columns</source>
      <translation>更改列</translation>
    </message>
    <message>
      <source>Chat or webhook</source>
      <translation>聊天或 webhook</translation>
    </message>
    <message>
      <source>Gmail and others need an app password</source>
      <translation>Gmail 等邮箱需要应用专用密码</translation>
    </message>
    <message>
      <source>Only for a company's own mail: smtp.example.com:587</source>
      <translation>仅用于公司自己的邮箱：smtp.example.com:587</translation>
    </message>
    <message>
      <source>Only if it is not the address</source>
      <translation>仅在与地址不同时填写</translation>
    </message>
    <message>
      <source>Paste a webhook's address from Slack, Teams, Discord or your own system, or any Apprise address.</source>
      <translation>粘贴 Slack、Teams、Discord 或你自己系统的 webhook 地址，或任何 Apprise 地址。</translation>
    </message>
    <message>
      <source>Send a test</source>
      <translation>发送测试</translation>
    </message>
    <message>
      <source>&amp;By</source>
      <translation>方式(&amp;B)</translation>
    </message>
    <message>
      <source>Send &amp;to</source>
      <translation>发送到(&amp;T)</translation>
    </message>
    <message>
      <source>&amp;From the account</source>
      <translation>发件账户(&amp;F)</translation>
    </message>
    <message>
      <source>&amp;Password</source>
      <translation>密码(&amp;P)</translation>
    </message>
    <message>
      <source>Mail &amp;server</source>
      <translation>邮件服务器(&amp;S)</translation>
    </message>
    <message>
      <source>&amp;User name</source>
      <translation>用户名(&amp;U)</translation>
    </message>
    <message>
      <source>&amp;Address</source>
      <translation>地址(&amp;A)</translation>
    </message>
    <message>
      <source>Sending…</source>
      <translation>正在发送…</translation>
    </message>
    <message>
      <source>The test was sent.</source>
      <translation>测试已发送。</translation>
    </message>
    <message>
      <source>Send alerts to</source>
      <translation>把通知发送到</translation>
    </message>
    <message>
      <source>Add…</source>
      <translation>添加…</translation>
    </message>
    <message>
      <source>Keep as text</source>
      <translation>保留为文本</translation>
    </message>
    <message>
      <source>What does {} mean in “{}”?</source>
      <translation>“{1}”中的 {0} 是什么意思？</translation>
    </message>
    <message>
      <source>d MMMM yyyy</source>
      <translation>yyyy年M月d日</translation>
    </message>
    <message>
      <source>{}, with decimals</source>
      <translation>{}（带小数）</translation>
    </message>
    <message>
      <source>This recipe was not saved on this computer, and it does more than open pages. Allow it only if you trust whoever made it. Nothing has been sent yet.</source>
      <translation>这个方案不是在本机保存的，而且它不只是打开页面。只有信任制作者时才允许。目前还没有发送任何内容。</translation>
    </message>
    <message>
      <source>What the recipe does</source>
      <translation>方案会做什么</translation>
    </message>
    <message>
      <source>Allow and open</source>
      <translation>允许并打开</translation>
    </message>
    <message>
      <source>PagePluck was closed before your last recipe was saved.</source>
      <translation>上次的方案还没保存，PagePluck 就关闭了。</translation>
    </message>
    <message>
      <source>Bring it back</source>
      <translation>恢复</translation>
    </message>
    <message>
      <source>Discard it</source>
      <translation>放弃</translation>
    </message>
    <message>
      <source>Bring back unsaved work</source>
      <translation>恢复未保存的内容</translation>
    </message>
    <message>
      <source>{} The run is paused. Deal with the page above, then continue.</source>
      <translation>{}运行已暂停。请处理上方的页面，然后继续。</translation>
    </message>
    <message>
      <source>Continue</source>
      <translation>继续</translation>
    </message>
    <message>
      <source>Leave this page out</source>
      <translation>略过此页面</translation>
    </message>
    <message>
      <source>Stop</source>
      <translation>停止</translation>
    </message>
    <message>
      <source>The run goes on when you press Continue.</source>
      <translation>按“继续”后运行将继续。</translation>
    </message>
    <message>
      <source>Path of the current node</source>
      <translation>当前节点的路径</translation>
    </message>
    <message>
      <source>Nothing is selected</source>
      <translation>未选择任何内容</translation>
    </message>
    <message>
      <source>Remember m&amp;y sign-in</source>
      <translation>记住我的登录状态(&amp;Y)</translation>
    </message>
    <message>
      <source>Reading the page…</source>
      <translation>正在读取页面…</translation>
    </message>
    <message>
      <source>Remember the sign-in</source>
      <translation>记住登录状态</translation>
    </message>
    <message>
      <source>Start here</source>
      <translation>从这里开始</translation>
    </message>
    <message>
      <source>Repeat my steps</source>
      <translation>重复我的步骤</translation>
    </message>
    <message>
      <source>You are signed in until PagePluck closes. What about later runs?</source>
      <translation>登录状态会保持到 PagePluck 关闭。以后的运行怎么办？</translation>
    </message>
    <message>
      <source>The recipe does not repeat what you did in Browse mode. Should it?</source>
      <translation>方案不会重复你在浏览模式下的操作。需要重复吗？</translation>
    </message>
    <message>
      <source>Browse</source>
      <translation>浏览</translation>
    </message>
    <message>
      <source>1 step</source>
      <translation>1 个步骤</translation>
    </message>
    <message>
      <source>{} steps</source>
      <translation>{} 个步骤</translation>
    </message>
    <message>
      <source>Each run repeats your {}. Now click the values that you want.</source>
      <translation>每次运行都会重复你的 {}。现在请单击想要的值。</translation>
    </message>
    <message>
      <source>Forget the sign-in</source>
      <translation>清除登录状态</translation>
    </message>
    <message>
      <source>This site has set no cookie, so there is nothing to remember.</source>
      <translation>此网站没有设置 Cookie，因此没有可记住的内容。</translation>
    </message>
    <message>
      <source>Later runs are signed in too, until the site ends the session.</source>
      <translation>以后的运行也会保持登录，直到网站结束会话。</translation>
    </message>
    <message>
      <source>Open each row's details</source>
      <translation>打开每一行的详情</translation>
    </message>
    <message>
      <source>Press it in every row</source>
      <translation>在每一行都按下它</translation>
    </message>
    <message>
      <source>Press it</source>
      <translation>按下它</translation>
    </message>
    <message>
      <source>Use it as Next</source>
      <translation>用作下一页</translation>
    </message>
    <message>
      <source>Make a column</source>
      <translation>做成一列</translation>
    </message>
    <message>
      <source>That is a button. What should be done with it?</source>
      <translation>这是一个按钮。要怎样处理它？</translation>
    </message>
    <message>
      <source>Click this to open each row's details</source>
      <translation>点击此处以打开每一行的详情</translation>
    </message>
    <message>
      <source>Before reading the page</source>
      <translation>读取页面之前</translation>
    </message>
    <message>
      <source>Click this</source>
      <translation>单击此处</translation>
    </message>
    <message>
      <source>Click every one like this</source>
      <translation>单击所有同类</translation>
    </message>
    <message>
      <source>Wait for this</source>
      <translation>等待它出现</translation>
    </message>
    <message>
      <source>Go back to the page, to click what opens a row</source>
      <translation>返回页面，点击用于打开某一行的位置</translation>
    </message>
    <message>
      <source>Click what opens a row's details…</source>
      <translation>点击用于打开行详情的位置…</translation>
    </message>
    <message>
      <source>Click the part of a row that opens its details.</source>
      <translation>请点击行中用于打开详情的部分。</translation>
    </message>
    <message>
      <source>These rows have no link, but open by a click.</source>
      <translation>这些行没有链接，但可以点击打开。</translation>
    </message>
    <message>
      <source>Add a step</source>
      <translation>添加步骤</translation>
    </message>
    <message>
      <source>Opening a few rows in a hidden browser…</source>
      <translation>正在隐藏的浏览器中打开几行…</translation>
    </message>
    <message>
      <source>Add a detail page</source>
      <translation>添加详情页</translation>
    </message>
    <message>
      <source>The site sends each row's details as this data. Click the values that you want.</source>
      <translation>网站以这些数据的形式发送每一行的详情。请单击想要的值。</translation>
    </message>
    <message>
      <source>Repeat for these links</source>
      <translation>对这些链接重复采集</translation>
    </message>
    <message>
      <source>These links are subcategories</source>
      <translation>这些链接是子分类</translation>
    </message>
    <message>
      <source>Choose the categories…</source>
      <translation>选择分类…</translation>
    </message>
    <message>
      <source>Leave out subcategories</source>
      <translation>不采集子分类</translation>
    </message>
    <message>
      <source>Change the subcategories</source>
      <translation>更改子分类</translation>
    </message>
    <message>
      <source>A run will open these links too, however deep they go.</source>
      <translation>运行时也会打开这些链接，不论有多少层。</translation>
    </message>
    <message>
      <source>A run will repeat this for {} links and their subcategories: {}</source>
      <translation>运行时会对 {} 个链接及其子分类重复此操作：{}</translation>
    </message>
    <message>
      <source>Show the menu</source>
      <translation>显示菜单</translation>
    </message>
    <message>
      <source>Take the whole menu</source>
      <translation>采集整个菜单</translation>
    </message>
    <message>
      <source>The start page does not show the menu. Open a page that does.</source>
      <translation>起始页上没有菜单。请打开一个有菜单的页面。</translation>
    </message>
    <message>
      <source>A run will read: {}.</source>
      <translation>运行时将读取：{}。</translation>
    </message>
    <message>
      <source>The page of {} itself is skipped, as it may list what you left out.</source>
      <translation>{} 本身的页面会被跳过，因为它可能列出你排除的内容。</translation>
    </message>
    <message>
      <source>Tick all</source>
      <translation>全选</translation>
    </message>
    <message>
      <source>Tick none</source>
      <translation>全不选</translation>
    </message>
    <message>
      <source>A run reads the categories that are ticked.</source>
      <translation>运行时会读取已勾选的分类。</translation>
    </message>
    <message>
      <source>Stop trusting a certificate</source>
      <translation>不再信任证书</translation>
    </message>
    <message>
      <source>More about this…</source>
      <translation>了解详情…</translation>
    </message>
    <message>
      <source>The site's certificate</source>
      <translation>网站的证书</translation>
    </message>
    <message>
      <source>Trust it for this site</source>
      <translation>对此网站信任它</translation>
    </message>
    <message>
      <source>The certificate is trusted. Open the page again.</source>
      <translation>已信任该证书。请重新打开页面。</translation>
    </message>
    <message>
      <source>Put these rows on a sheet of their own</source>
      <translation>把这些行放到单独的工作表</translation>
    </message>
    <message>
      <source>The first sheet then has each item once. Its reviews or offers go on the second, each with the key of its item.</source>
      <translation>这样第一个工作表中每个项目只出现一次。它的评论或报价放在第二个工作表，每行都带有所属项目的键。</translation>
    </message>
    <message>
      <source>Name of the sheet</source>
      <translation>工作表名称</translation>
    </message>
    <message>
      <source>Type a name without {}.</source>
      <translation>请输入不含 {} 的名称。</translation>
    </message>
    <message>
      <source>Columns with no tick are deleted. Undo brings them back.</source>
      <translation>未勾选的列将被删除。撤销可将其恢复。</translation>
    </message>
    <message>
      <source>Delete columns</source>
      <translation>删除多列</translation>
    </message>
    <message>
      <source>Before</source>
      <translation>之前</translation>
    </message>
    <message>
      <source>After</source>
      <translation>之后</translation>
    </message>
    <message>
      <source>Rename</source>
      <translation>重命名</translation>
    </message>
    <message>
      <source>Move left</source>
      <translation>左移</translation>
    </message>
    <message>
      <source>Move right</source>
      <translation>右移</translation>
    </message>
    <message>
      <source>Edit…</source>
      <translation>编辑…</translation>
    </message>
    <message>
      <source>Choose the columns to keep…</source>
      <translation>选择要保留的列…</translation>
    </message>
    <message>
      <source>Not this one</source>
      <translation>不要这个</translation>
    </message>
    <message>
      <source>Click the right value for this site…</source>
      <translation>点击此网站上正确的值…</translation>
    </message>
    <message>
      <source>Click a missed value…</source>
      <translation>单击漏掉的值…</translation>
    </message>
    <message>
      <source>One row for each value like it</source>
      <translation>每个同类值各占一行</translation>
    </message>
    <message>
      <source>Open these links for more columns</source>
      <translation>打开这些链接以添加更多列</translation>
    </message>
    <message>
      <source>Another column is named “{}”. Choose another name.</source>
      <translation>已有一列叫“{}”。请换一个名称。</translation>
    </message>
    <message>
      <source>Rename column</source>
      <translation>重命名列</translation>
    </message>
    <message>
      <source>Move column</source>
      <translation>移动列</translation>
    </message>
    <message>
      <source>A detail page's columns always come after those of its list.</source>
      <translation>详情页的列总是排在列表页的列之后。</translation>
    </message>
    <message>
      <source>Delete column</source>
      <translation>删除列</translation>
    </message>
    <message>
      <source>All of it</source>
      <translation>全部</translation>
    </message>
    <message>
      <source>Every match, joined by</source>
      <translation>所有匹配项，连接符为</translation>
    </message>
    <message>
      <source>Only where the page shows it</source>
      <translation>仅在页面显示它时</translation>
    </message>
    <message>
      <source>Values</source>
      <translation>值</translation>
    </message>
    <message>
      <source>&amp;Name</source>
      <translation>名称(&amp;N)</translation>
    </message>
    <message>
      <source>&amp;Where (XPath)</source>
      <translation>位置 XPath(&amp;W)</translation>
    </message>
    <message>
      <source>&amp;Take</source>
      <translation>提取(&amp;T)</translation>
    </message>
    <message>
      <source>&amp;Attribute</source>
      <translation>属性(&amp;A)</translation>
    </message>
    <message>
      <source>&amp;Part (regex)</source>
      <translation>截取正则(&amp;P)</translation>
    </message>
    <message>
      <source>Another column has this name. Choose another.</source>
      <translation>已有同名的列。请换一个名称。</translation>
    </message>
    <message>
      <source>The number's &amp;name</source>
      <translation>页码参数名(&amp;N)</translation>
    </message>
    <message>
      <source>On the &amp;first page it is</source>
      <translation>第一页的值(&amp;F)</translation>
    </message>
    <message>
      <source>Each page &amp;adds</source>
      <translation>每页增加(&amp;A)</translation>
    </message>
    <message>
      <source>The next page will be</source>
      <translation>下一页将是</translation>
    </message>
    <message>
      <source>A fault in PagePluck stopped that step. Your recipe is still here: save it. To report the fault, send the details, which are also in {}.</source>
      <translation>PagePluck 出错，这一步未能完成。你的方案还在，请先保存。如要反馈，请发送详细信息，它们也记录在 {} 中。</translation>
    </message>
    <message>
      <source>The job is not listed: {}</source>
      <translation>任务未列入列表：{}</translation>
    </message>
    <message>
      <source>Data that the page loaded</source>
      <translation>页面加载的数据</translation>
    </message>
    <message>
      <source>Go back to the page</source>
      <translation>返回页面</translation>
    </message>
    <message>
      <source>The page is read in place of its data, so these columns are gone: {}.</source>
      <translation>现在读取的是页面而不是其数据，因此这些列已移除：{}。</translation>
    </message>
    <message>
      <source>1 more column</source>
      <translation>另外 1 列</translation>
    </message>
    <message>
      <source>{} more columns</source>
      <translation>另外 {} 列</translation>
    </message>
    <message>
      <source>{} and {}</source>
      <translation>{}和{}</translation>
    </message>
    <message>
      <source>Take this list</source>
      <translation>采集此列表</translation>
    </message>
    <message>
      <source>Take only what the page shows</source>
      <translation>只取页面显示的内容</translation>
    </message>
    <message>
      <source>Show another</source>
      <translation>换一个</translation>
    </message>
    <message>
      <source>The page loaded this list as data, with {}.</source>
      <translation>页面以数据形式加载了此列表，有{}。</translation>
    </message>
    <message>
      <source>Take the data</source>
      <translation>采用这些数据</translation>
    </message>
    <message>
      <source>The page loaded data with {}: {}</source>
      <translation>页面加载了数据，有{}：{}</translation>
    </message>
    <message>
      <source>{} on its first page</source>
      <translation>{}（第一页）</translation>
    </message>
    <message>
      <source>Take the list</source>
      <translation>采集列表</translation>
    </message>
    <message>
      <source>These values arrive as data. Reading that is much faster and needs no browser.</source>
      <translation>这些值来自数据接口。直接读取数据快得多，也不需要浏览器。</translation>
    </message>
    <message>
      <source>It lacks: {}.</source>
      <translation>其中缺少：{}。</translation>
    </message>
    <message>
      <source>Read the data</source>
      <translation>读取数据</translation>
    </message>
    <message>
      <source>This is the data behind the page, which is faster to read. The table below has your rows.</source>
      <translation>这是页面背后的数据，读取更快。下方表格中就是你要的行。</translation>
    </message>
    <message>
      <source>Read the data behind the page</source>
      <translation>读取页面背后的数据</translation>
    </message>
    <message>
      <source>Port</source>
      <translation>端口</translation>
    </message>
    <message>
      <source>Leave empty to use the one that is kept</source>
      <translation>留空则使用已保存的密码</translation>
    </message>
    <message>
      <source>Test connection</source>
      <translation>测试连接</translation>
    </message>
    <message>
      <source>With no key, new rows are added. No row is ever deleted.</source>
      <translation>不选关键列时只添加新行。任何行都不会被删除。</translation>
    </message>
    <message>
      <source>&amp;Kind</source>
      <translation>类型(&amp;K)</translation>
    </message>
    <message>
      <source>Server</source>
      <translation>服务器</translation>
    </message>
    <message>
      <source>&amp;Database</source>
      <translation>数据库(&amp;D)</translation>
    </message>
    <message>
      <source>&amp;User</source>
      <translation>用户(&amp;U)</translation>
    </message>
    <message>
      <source>&amp;Table</source>
      <translation>数据表(&amp;T)</translation>
    </message>
    <message>
      <source>Update rows by key</source>
      <translation>按关键列更新行</translation>
    </message>
    <message>
      <source>Connecting…</source>
      <translation>正在连接…</translation>
    </message>
    <message>
      <source>The connection works.</source>
      <translation>连接成功。</translation>
    </message>
    <message>
      <source>No row has a link to a page there. Choose another column.</source>
      <translation>该列中没有指向页面的链接。请另选一列。</translation>
    </message>
    <message>
      <source>Download all files like this</source>
      <translation>下载所有同类文件</translation>
    </message>
    <message>
      <source>This link leads to a file.</source>
      <translation>此链接指向一个文件。</translation>
    </message>
    <message>
      <source>Files</source>
      <translation>文件</translation>
    </message>
    <message>
      <source>Download these files</source>
      <translation>下载这些文件</translation>
    </message>
    <message>
      <source>Name the files</source>
      <translation>文件命名方式</translation>
    </message>
    <message>
      <source>Download files</source>
      <translation>下载文件</translation>
    </message>
    <message>
      <source>A run will save the files of “{}” in a folder beside the workbook, and name them in the cells. To choose their names, right-click the column.</source>
      <translation>运行时会把“{}”的文件保存到工作簿旁的文件夹中，并在单元格中写上文件名。右键单击该列可选择命名方式。</translation>
    </message>
    <message>
      <source>As the site names them</source>
      <translation>沿用网站的文件名</translation>
    </message>
    <message>
      <source>From the link's text</source>
      <translation>按链接文字</translation>
    </message>
    <message>
      <source>From “{}”</source>
      <translation>按“{}”</translation>
    </message>
    <message>
      <source>Encodings</source>
      <translation>编码</translation>
    </message>
    <message>
      <source>Used for</source>
      <translation>适用于</translation>
    </message>
    <message>
      <source>The page would read</source>
      <translation>页面将显示为</translation>
    </message>
    <message>
      <source>As the site says</source>
      <translation>按网站的声明</translation>
    </message>
    <message>
      <source>Choose another encoding</source>
      <translation>选择其他编码</translation>
    </message>
    <message>
      <source>Some text looks garbled, such as “{}”. The site may declare the wrong encoding.</source>
      <translation>有些文字像是乱码，例如“{}”。网站声明的编码可能有误。</translation>
    </message>
    <message>
      <source>Choose the encoding</source>
      <translation>选择编码</translation>
    </message>
    <message>
      <source>Explain</source>
      <translation>解释</translation>
    </message>
    <message>
      <source>Click a value, or type below. Click an example to try it.</source>
      <translation>请单击一个值，或在下方输入。单击示例即可试用。</translation>
    </message>
    <message>
      <source>As a new column</source>
      <translation>作为新列</translation>
    </message>
    <message>
      <source>As the rows</source>
      <translation>作为行</translation>
    </message>
    <message>
      <source>Set the rows</source>
      <translation>设置行</translation>
    </message>
    <message>
      <source>As the next-page link</source>
      <translation>作为下一页链接</translation>
    </message>
    <message>
      <source>Add a fact of any site</source>
      <translation>添加适用于任何网站的字段</translation>
    </message>
    <message>
      <source>Forget the correction for</source>
      <translation>撤销对此网站的更正</translation>
    </message>
    <message>
      <source>Correct column</source>
      <translation>修正列</translation>
    </message>
    <message>
      <source>saved pages</source>
      <translation>已保存的网页</translation>
    </message>
    <message>
      <source>On {site}, “{name}” now comes from where you clicked. Other sites are as before.</source>
      <translation>在 {site} 上，“{name}”现在取自你点击的位置。其他网站不变。</translation>
    </message>
    <message>
      <source>On {site}, “{name}” is now empty. Other sites are as before.</source>
      <translation>在 {site} 上，“{name}”现在留空。其他网站不变。</translation>
    </message>
    <message>
      <source>1 page failed.</source>
      <translation>1 个页面失败。</translation>
    </message>
    <message>
      <source>{} pages failed.</source>
      <translation>{} 个页面失败。</translation>
    </message>
    <message>
      <source>These are the first {}; a workbook lists them all.</source>
      <translation>这里是前 {} 个；工作簿中会列出全部。</translation>
    </message>
    <message>
      <source>Show an example</source>
      <translation>显示示例</translation>
    </message>
    <message>
      <source>The recipe is changed. Run it again to get the new values.</source>
      <translation>方案已修改。请重新运行以获取新的值。</translation>
    </message>
    <message>
      <source>Hidden on the page, but taken as they may only be folded away: {}.</source>
      <translation>页面上隐藏但已采集（可能只是被折叠）：{}。</translation>
    </message>
    <message>
      <source>Leave out hidden rows</source>
      <translation>排除隐藏的行</translation>
    </message>
    <message>
      <source>Leave them out</source>
      <translation>排除它们</translation>
    </message>
    <message>
      <source>Panels…</source>
      <translation>面板…</translation>
    </message>
    <message>
      <source>Run &amp;JavaScript on this page</source>
      <translation>在此页面上运行 JavaScript(&amp;J)</translation>
    </message>
    <message>
      <source>This page is nearly empty. Trying it in a browser…</source>
      <translation>此页面几乎是空的。正在用浏览器尝试…</translation>
    </message>
    <message>
      <source>A browser shows more than this: the page is built by JavaScript or of frames.</source>
      <translation>浏览器中显示的内容更多：此页面由 JavaScript 生成或由框架组成。</translation>
    </message>
    <message>
      <source>Run JavaScript</source>
      <translation>运行 JavaScript</translation>
    </message>
    <message>
      <source>&amp;Job settings…</source>
      <translation>任务设置(&amp;J)…</translation>
    </message>
    <message>
      <source>Keep old rows, list changes, refresh on a schedule, send alerts</source>
      <translation>保留旧行、列出变化、定时刷新、发送通知</translation>
    </message>
    <message>
      <source>&amp;Undo last refresh</source>
      <translation>撤销上次刷新(&amp;U)</translation>
    </message>
    <message>
      <source>&amp;All jobs</source>
      <translation>所有任务(&amp;A)</translation>
    </message>
    <message>
      <source>Jobs</source>
      <translation>任务</translation>
    </message>
    <message>
      <source>The recipe could not be saved. Use File &gt; Save recipe as.</source>
      <translation>方案无法保存。请使用“文件 &gt; 方案另存为”。</translation>
    </message>
    <message>
      <source>Undo last refresh</source>
      <translation>撤销上次刷新</translation>
    </message>
    <message>
      <source>Open its folder</source>
      <translation>打开所在文件夹</translation>
    </message>
    <message>
      <source>Remove from the list…</source>
      <translation>从列表中移除…</translation>
    </message>
    <message>
      <source>{} is as it was before the last refresh.</source>
      <translation>{} 已恢复到上次刷新之前。</translation>
    </message>
    <message>
      <source>Open it</source>
      <translation>打开</translation>
    </message>
    <message>
      <source>Remove this job, with its schedule and its alerts? Its workbook stays.</source>
      <translation>移除这个任务及其计划和通知吗？它的工作簿会保留。</translation>
    </message>
    <message>
      <source>&amp;Keep rows that have left the site</source>
      <translation>保留网站上已消失的行(&amp;K)</translation>
    </message>
    <message>
      <source>Stop paging at rows that are collected already</source>
      <translation>遇到已采集的行时停止翻页</translation>
    </message>
    <message>
      <source>&amp;List what is new, gone or changed</source>
      <translation>列出新增、消失或变化的内容(&amp;L)</translation>
    </message>
    <message>
      <source>{} (a new column)</source>
      <translation>{}（新列）</translation>
    </message>
    <message>
      <source>Of any change</source>
      <translation>有任何更改时</translation>
    </message>
    <message>
      <source>Only when the number passes a limit</source>
      <translation>仅当数字越过界限时</translation>
    </message>
    <message>
      <source>below</source>
      <translation>低于</translation>
    </message>
    <message>
      <source>or above</source>
      <translation>或高于</translation>
    </message>
    <message>
      <source>Saved in</source>
      <translation>保存位置</translation>
    </message>
    <message>
      <source>Tell rows apart by</source>
      <translation>区分各行的依据</translation>
    </message>
    <message>
      <source>At each refresh</source>
      <translation>每次刷新时</translation>
    </message>
    <message>
      <source>Chart, and limits</source>
      <translation>图表与界限</translation>
    </message>
    <message>
      <source>Tell me</source>
      <translation>通知我</translation>
    </message>
    <message>
      <source>Refresh</source>
      <translation>刷新</translation>
    </message>
    <message>
      <source>Save and refresh now</source>
      <translation>保存并立即刷新</translation>
    </message>
    <message>
      <source>Save</source>
      <translation>保存</translation>
    </message>
    <message>
      <source>With none ticked, PagePluck uses the address of each row's page.</source>
      <translation>都不勾选时，PagePluck 使用每一行页面的网址。</translation>
    </message>
    <message>
      <source>With none ticked, PagePluck chooses at the first run.</source>
      <translation>都不勾选时，PagePluck 会在首次运行时选择。</translation>
    </message>
    <message>
      <source>With none ticked, PagePluck uses each row's link, and then: {}.</source>
      <translation>都不勾选时，PagePluck 先使用每一行的链接，再使用：{}。</translation>
    </message>
    <message>
      <source>With none ticked, PagePluck uses: {}.</source>
      <translation>都不勾选时，PagePluck 使用：{}。</translation>
    </message>
    <message>
      <source>“{}” is not in your workbook yet. The next refresh adds it as a column.</source>
      <translation>你的工作簿中还没有“{}”。下次刷新时会添加这一列。</translation>
    </message>
    <message>
      <source>No limit</source>
      <translation>不限</translation>
    </message>
    <message>
      <source>"{}" is not a number. Type a limit such as {}.</source>
      <translation>“{}”不是数字。请输入 {} 这样的界限。</translation>
    </message>
    <message>
      <source>Type a limit, or choose to be told of any change.</source>
      <translation>请输入界限，或选择有任何更改时都通知。</translation>
    </message>
    <message>
      <source>This computer has no keyring, so the addresses for alerts, with their passwords, are kept in a file that only your account can read.</source>
      <translation>本机没有密钥环，因此通知地址及其密码保存在只有你的账户能读取的文件中。</translation>
    </message>
    <message>
      <source>Job</source>
      <translation>任务</translation>
    </message>
    <message>
      <source>Last run</source>
      <translation>上次运行</translation>
    </message>
    <message>
      <source>Verdict</source>
      <translation>结果</translation>
    </message>
    <message>
      <source>What changed</source>
      <translation>变化</translation>
    </message>
    <message>
      <source>Next run</source>
      <translation>下次运行</translation>
    </message>
    <message>
      <source>The last refresh</source>
      <translation>上次刷新</translation>
    </message>
    <message>
      <source>A job is listed here once you have pressed Run.</source>
      <translation>按下“运行”后，任务会列在这里。</translation>
    </message>
    <message>
      <source>Stop refreshing</source>
      <translation>停止刷新</translation>
    </message>
    <message>
      <source>Open workbook</source>
      <translation>打开工作簿</translation>
    </message>
    <message>
      <source>Settings…</source>
      <translation>设置…</translation>
    </message>
    <message>
      <source>More…</source>
      <translation>更多…</translation>
    </message>
    <message>
      <source>Now</source>
      <translation>现在</translation>
    </message>
    <message>
      <source>When you ask</source>
      <translation>手动</translation>
    </message>
    <message>
      <source>Waiting…</source>
      <translation>等待中…</translation>
    </message>
    <message>
      <source>Refreshing…</source>
      <translation>刷新中…</translation>
    </message>
    <message>
      <source>Complete</source>
      <translation>已完成</translation>
    </message>
    <message>
      <source>The site has changed</source>
      <translation>网站已改版</translation>
    </message>
    <message>
      <source>Undone</source>
      <translation>已撤销</translation>
    </message>
    <message>
      <source>Not saved</source>
      <translation>未保存</translation>
    </message>
    <message>
      <source>It has not been run yet.</source>
      <translation>还没有运行过。</translation>
    </message>
    <message>
      <source>The refresh before this one: {}</source>
      <translation>上一次刷新：{}</translation>
    </message>
    <message>
      <source>Open the file</source>
      <translation>打开文件</translation>
    </message>
    <message>
      <source>PagePluck is refreshing jobs on a schedule</source>
      <translation>PagePluck 正在按计划刷新任务</translation>
    </message>
    <message>
      <source>Open PagePluck</source>
      <translation>打开 PagePluck</translation>
    </message>
    <message>
      <source>Refresh now</source>
      <translation>立即刷新</translation>
    </message>
    <message>
      <source>Quit</source>
      <translation>退出</translation>
    </message>
    <message>
      <source>Some jobs refresh only while PagePluck runs. Keep it running in the tray?</source>
      <translation>有些任务只在 PagePluck 运行时刷新。要让它在托盘中继续运行吗？</translation>
    </message>
    <message>
      <source>Keep it running</source>
      <translation>继续运行</translation>
    </message>
    <message>
      <source>Type one search on each line, or paste cells from a spreadsheet</source>
      <translation>每行输入一条搜索内容，或从电子表格粘贴单元格</translation>
    </message>
    <message>
      <source>Searches</source>
      <translation>搜索内容</translation>
    </message>
    <message>
      <source>The first line holds headings</source>
      <translation>第一行是标题</translation>
    </message>
    <message>
      <source>Show what was searched for in each row</source>
      <translation>在每行中显示所搜索的内容</translation>
    </message>
    <message>
      <source>&amp;Fill in</source>
      <translation>填入(&amp;F)</translation>
    </message>
    <message>
      <source>Keep the table's other columns beside the results</source>
      <translation>在结果旁保留表格的其他列</translation>
    </message>
    <message>
      <source>The column “{}”</source>
      <translation>“{}”列</translation>
    </message>
    <message>
      <source>Column {} ({}…)</source>
      <translation>第 {} 列（{}…）</translation>
    </message>
    <message>
      <source>The page's form: {}</source>
      <translation>页面的表单：{}</translation>
    </message>
    <message>
      <source>The address: {}</source>
      <translation>网址：{}</translation>
    </message>
    <message>
      <source>The request's form: {}</source>
      <translation>请求的表单：{}</translation>
    </message>
    <message>
      <source>The same place as before: {}</source>
      <translation>与之前相同的位置：{}</translation>
    </message>
    <message>
      <source>Go to the list, to change its pages</source>
      <translation>转到列表以更改翻页</translation>
    </message>
    <message>
      <source>This page has next pages too</source>
      <translation>此页面也有下一页</translation>
    </message>
    <message>
      <source>First click a link in the list</source>
      <translation>请先单击列表中的一个链接</translation>
    </message>
    <message>
      <source>Start at this page</source>
      <translation>从此页面开始</translation>
    </message>
    <message>
      <source>Change the start</source>
      <translation>更改起始页</translation>
    </message>
    <message>
      <source>Show the start page</source>
      <translation>显示起始页</translation>
    </message>
    <message>
      <source>Find the lists on this page</source>
      <translation>查找此页面上的列表</translation>
    </message>
    <message>
      <source>Clear the rows and columns</source>
      <translation>清除行和列</translation>
    </message>
    <message>
      <source>Clear</source>
      <translation>清除</translation>
    </message>
    <message>
      <source>Take all pages</source>
      <translation>采集所有页</translation>
    </message>
    <message>
      <source>Click the next link…</source>
      <translation>单击下一页链接…</translation>
    </message>
    <message>
      <source>This page only</source>
      <translation>仅此页</translation>
    </message>
    <message>
      <source>Remove paging</source>
      <translation>取消翻页</translation>
    </message>
    <message>
      <source>Open the link of “{}”</source>
      <translation>打开“{}”的链接</translation>
    </message>
    <message>
      <source>Remove the detail page</source>
      <translation>移除详情页</translation>
    </message>
    <message>
      <source>Only links with…</source>
      <translation>只显示包含…的链接</translation>
    </message>
    <message>
      <source>Filter the links</source>
      <translation>筛选链接</translation>
    </message>
    <message>
      <source>This site only</source>
      <translation>仅本网站</translation>
    </message>
    <message>
      <source>Copy</source>
      <translation>复制</translation>
    </message>
    <message>
      <source>Start at these</source>
      <translation>从这些开始</translation>
    </message>
    <message>
      <source>1 link</source>
      <translation>1 个链接</translation>
    </message>
    <message>
      <source>{} links</source>
      <translation>{} 个链接</translation>
    </message>
    <message>
      <source>1 link was copied.</source>
      <translation>已复制 1 个链接。</translation>
    </message>
    <message>
      <source>{} links were copied.</source>
      <translation>已复制 {} 个链接。</translation>
    </message>
    <message>
      <source>Add from a file…</source>
      <translation>从文件添加…</translation>
    </message>
    <message>
      <source>and {:,} more, not shown</source>
      <translation>另有 {:,} 条未显示</translation>
    </message>
    <message>
      <source>Add from a file</source>
      <translation>从文件添加</translation>
    </message>
    <message>
      <source>Press “{}”, or click each value that you want.</source>
      <translation>按下“{}”，或逐个点击你要的值。</translation>
    </message>
    <message>
      <source>No list was found on this page. Click each value that you want.</source>
      <translation>此页面上没有找到列表。请逐个单击想要的值。</translation>
    </message>
    <message>
      <source>Take these values</source>
      <translation>采用这些值</translation>
    </message>
    <message>
      <source>Found a list of {}: {}</source>
      <translation>找到一个 {}的列表：{}</translation>
    </message>
    <message>
      <source>Found a product: {}</source>
      <translation>找到一件商品：{}</translation>
    </message>
    <message>
      <source>Found an article: {}</source>
      <translation>找到一篇文章：{}</translation>
    </message>
    <message>
      <source>Found a firm's contacts: {}</source>
      <translation>找到一家公司的联系方式：{}</translation>
    </message>
    <message>
      <source>Found labelled values: {}</source>
      <translation>找到带标签的值：{}</translation>
    </message>
    <message>
      <source>Take the values</source>
      <translation>采用这些值</translation>
    </message>
    <message>
      <source>More rows come when the list's button is pressed.</source>
      <translation>按下列表的按钮会出现更多行。</translation>
    </message>
    <message>
      <source>More rows come as this page is scrolled.</source>
      <translation>滚动此页面会加载更多行。</translation>
    </message>
    <message>
      <source>That button brought no more rows.</source>
      <translation>该按钮没有带来更多行。</translation>
    </message>
    <message>
      <source>Scrolling brought no more rows.</source>
      <translation>滚动没有带来更多行。</translation>
    </message>
    <message>
      <source>Use what does</source>
      <translation>改用有效的方式</translation>
    </message>
    <message>
      <source>The paging could not be checked. {}</source>
      <translation>无法检查翻页。{}</translation>
    </message>
    <message>
      <source>Set the next page</source>
      <translation>设置下一页</translation>
    </message>
    <message>
      <source>Scroll down for more rows</source>
      <translation>向下滚动加载更多行</translation>
    </message>
    <message>
      <source>A login form on a page</source>
      <translation>页面上的登录表单</translation>
    </message>
    <message>
      <source>The browser's own password prompt</source>
      <translation>浏览器弹出的密码框</translation>
    </message>
    <message>
      <source>No login</source>
      <translation>无需登录</translation>
    </message>
    <message>
      <source>Optional, such as: Sign out</source>
      <translation>选填，例如：退出登录</translation>
    </message>
    <message>
      <source>The form has &amp;other fields to fill in, such as a customer number</source>
      <translation>表单还有其他要填写的字段，例如客户编号(&amp;O)</translation>
    </message>
    <message>
      <source>Other fields</source>
      <translation>其他字段</translation>
    </message>
    <message>
      <source>The site &amp;has</source>
      <translation>登录方式(&amp;H)</translation>
    </message>
    <message>
      <source>&amp;Login page</source>
      <translation>登录页面(&amp;L)</translation>
    </message>
    <message>
      <source>&amp;Words shown once signed in</source>
      <translation>登录后出现的文字(&amp;W)</translation>
    </message>
    <message>
      <source>OK</source>
      <translation>确定</translation>
    </message>
    <message>
      <source>Sign in</source>
      <translation>登录</translation>
    </message>
    <message>
      <source>Search the manual</source>
      <translation>搜索手册</translation>
    </message>
    <message>
      <source>Contents</source>
      <translation>目录</translation>
    </message>
    <message>
      <source>&amp;Manual</source>
      <translation>手册（英文）(&amp;M)</translation>
    </message>
    <message>
      <source>What it finds</source>
      <translation>找到的内容</translation>
    </message>
    <message>
      <source>Pick</source>
      <translation>选取</translation>
    </message>
    <message>
      <source>Clicks choose values</source>
      <translation>单击即可选取值</translation>
    </message>
    <message>
      <source>Use the page: search, sign in, close a banner</source>
      <translation>操作页面：搜索、登录、关闭横幅</translation>
    </message>
    <message>
      <source>Switch between Pick and Bro&amp;wse</source>
      <translation>在选取和浏览之间切换(&amp;K)</translation>
    </message>
    <message>
      <source>Use the page as in any browser. When it shows what you want, switch to Pick.</source>
      <translation>像在浏览器中一样操作页面。出现想要的内容后，请切换到“选取”。</translation>
    </message>
    <message>
      <source>The page says: {}</source>
      <translation>页面提示：{}</translation>
    </message>
    <message>
      <source>Change the steps</source>
      <translation>更改步骤</translation>
    </message>
    <message>
      <source>Add as a column</source>
      <translation>添加为列</translation>
    </message>
    <message>
      <source>Add its link</source>
      <translation>添加其链接</translation>
    </message>
    <message>
      <source>Take this one too</source>
      <translation>也要这个</translation>
    </message>
    <message>
      <source>Take the whole list</source>
      <translation>采集整个列表</translation>
    </message>
    <message>
      <source>This belongs in the column</source>
      <translation>把它归入列</translation>
    </message>
    <message>
      <source>Take the whole table or list</source>
      <translation>采集整个表格或列表</translation>
    </message>
    <message>
      <source>This leads to the next page</source>
      <translation>这是下一页</translation>
    </message>
    <message>
      <source>Open this link</source>
      <translation>打开此链接</translation>
    </message>
    <message>
      <source>Hide this banner or cover</source>
      <translation>隐藏此横幅或遮罩</translation>
    </message>
    <message>
      <source>Only this line of its text</source>
      <translation>只取这一行文字</translation>
    </message>
    <message>
      <source>All like it, joined in one cell</source>
      <translation>所有同类，合并到一个单元格</translation>
    </message>
    <message>
      <source>The main text around it</source>
      <translation>它所在的正文</translation>
    </message>
    <message>
      <source>One row for the whole page</source>
      <translation>整个页面作为一行</translation>
    </message>
    <message>
      <source>A run reads “{}”</source>
      <translation>运行时会读取“{}”</translation>
    </message>
    <message>
      <source>A run leaves out “{}”</source>
      <translation>运行时会排除“{}”</translation>
    </message>
    <message>
      <source>Looking for values like it…</source>
      <translation>正在查找同类的值…</translation>
    </message>
    <message>
      <source>In the column “{}”</source>
      <translation>在“{}”列中</translation>
    </message>
    <message>
      <source>Only the first {:,} rows are previewed</source>
      <translation>只预览前 {:,} 行</translation>
    </message>
    <message>
      <source>Not in a column</source>
      <translation>不在任何列中</translation>
    </message>
    <message>
      <source>Node</source>
      <translation>节点</translation>
    </message>
    <message>
      <source>Line:column</source>
      <translation>行:列</translation>
    </message>
    <message>
      <source>implied</source>
      <translation>隐含</translation>
    </message>
    <message>
      <source>1 column</source>
      <translation>1 列</translation>
    </message>
    <message>
      <source>{} columns</source>
      <translation>{} 列</translation>
    </message>
    <message>
      <source>The recipe has {}. It differs from the sitemap here:</source>
      <translation>方案有 {}。与站点地图的不同之处：</translation>
    </message>
    <message>
      <source>{} more</source>
      <translation>还有 {} 条</translation>
    </message>
    <message>
      <source>Show the next message</source>
      <translation>显示下一条消息</translation>
    </message>
    <message>
      <source>Dismiss</source>
      <translation>关闭</translation>
    </message>
    <message>
      <source>After every</source>
      <translation>每满</translation>
    </message>
    <message>
      <source> rows</source>
      <translation> 行</translation>
    </message>
    <message>
      <source>start a new sheet</source>
      <translation>新建工作表</translation>
    </message>
    <message>
      <source>start a new file</source>
      <translation>新建文件</translation>
    </message>
    <message>
      <source>Download them, and show thumbnails in the workbook</source>
      <translation>下载图片，并在工作簿中显示缩略图</translation>
    </message>
    <message>
      <source>As Excel expects on this computer</source>
      <translation>与这台电脑上的 Excel 一致</translation>
    </message>
    <message>
      <source>Comma</source>
      <translation>逗号</translation>
    </message>
    <message>
      <source>Semicolon</source>
      <translation>分号</translation>
    </message>
    <message>
      <source>Add a filter</source>
      <translation>添加筛选条件</translation>
    </message>
    <message>
      <source>Extra columns</source>
      <translation>附加列</translation>
    </message>
    <message>
      <source>Leave out repeats,
judged by</source>
      <translation>删除重复项，
依据</translation>
    </message>
    <message>
      <source>Save only rows where</source>
      <translation>只保存符合条件的行</translation>
    </message>
    <message>
      <source>Long tables</source>
      <translation>长表格</translation>
    </message>
    <message>
      <source>Pictures</source>
      <translation>图片</translation>
    </message>
    <message>
      <source>CSV separator</source>
      <translation>CSV 分隔符</translation>
    </message>
    <message>
      <source>The request for {} may change something on the site, so it was not sent.</source>
      <translation>对 {} 的请求可能改变网站上的内容，因此没有发送。</translation>
    </message>
    <message>
      <source>Send it</source>
      <translation>发送</translation>
    </message>
    <message>
      <source>Save it…</source>
      <translation>保存…</translation>
    </message>
    <message>
      <source>Set the login…</source>
      <translation>设置登录…</translation>
    </message>
    <message>
      <source>Try PagePluck's browser</source>
      <translation>试用 PagePluck 的浏览器</translation>
    </message>
    <message>
      <source>Sign in again</source>
      <translation>重新登录</translation>
    </message>
    <message>
      <source>This page is very long, so {:,} items in its middle are not shown. Run collects them too.</source>
      <translation>此页面很长，中间的 {:,} 项未显示。运行时也会采集它们。</translation>
    </message>
    <message>
      <source>Start at its pages</source>
      <translation>从其中的页面开始</translation>
    </message>
    <message>
      <source>This is a sitemap: a list of the site's pages.</source>
      <translation>这是站点地图，即网站页面的列表。</translation>
    </message>
    <message>
      <source>This form works only in a browser. Fill it in there, then press Pick at the top.</source>
      <translation>此表单只能在浏览器中使用。请在其中填写，然后单击顶部的“选取”。</translation>
    </message>
    <message>
      <source>Open it in Browse</source>
      <translation>在“浏览”中打开</translation>
    </message>
    <message>
      <source>The site wants you to sign in first.</source>
      <translation>网站要求先登录。</translation>
    </message>
    <message>
      <source>This is a search form. It can be filled in from a spreadsheet, many times over.</source>
      <translation>这是搜索表单，可以用电子表格的内容反复填写。</translation>
    </message>
    <message>
      <source>Fill it in…</source>
      <translation>填写…</translation>
    </message>
    <message>
      <source>Press “{}” to go on.</source>
      <translation>单击“{}”继续。</translation>
    </message>
    <message>
      <source>Save the file</source>
      <translation>保存文件</translation>
    </message>
    <message>
      <source>Saving {}…</source>
      <translation>正在保存 {}…</translation>
    </message>
    <message>
      <source>Saved as {}</source>
      <translation>已保存为 {}</translation>
    </message>
    <message>
      <source>Page</source>
      <translation>页面</translation>
    </message>
    <message>
      <source>A drawing made by the page's scripts. It has no text to pick. Browse shows it.</source>
      <translation>这是网页脚本绘制的图形，没有可选取的文字。切换到“浏览”即可看到。</translation>
    </message>
    <message>
      <source>Click the link or button that leads to the next page.</source>
      <translation>请单击通往下一页的链接或按钮。</translation>
    </message>
    <message>
      <source>Checking page 2…</source>
      <translation>正在检查第 2 页…</translation>
    </message>
    <message>
      <source>This list goes on over more pages.</source>
      <translation>此列表还有更多页。</translation>
    </message>
    <message>
      <source>Mend the next page</source>
      <translation>修正下一页</translation>
    </message>
    <message>
      <source>Pick the next link</source>
      <translation>选取下一页链接</translation>
    </message>
    <message>
      <source>Page 2 was checked and goes on with the list. Press Run to get every page.</source>
      <translation>已检查第 2 页，它是列表的延续。按“运行”即可采集所有页。</translation>
    </message>
    <message>
      <source>Page 2 could not be checked. {}</source>
      <translation>无法检查第 2 页。{}</translation>
    </message>
    <message>
      <source>The list's columns</source>
      <translation>列表的列</translation>
    </message>
    <message>
      <source>&amp;Keep this part</source>
      <translation>保留这部分(&amp;K)</translation>
    </message>
    <message>
      <source>&amp;Start again</source>
      <translation>重新开始(&amp;S)</translation>
    </message>
    <message>
      <source>Highlight the part that you want. If a row comes out wrong, click it and do the same.</source>
      <translation>请选中想要的部分。如果某一行结果不对，请单击该行并同样操作。</translation>
    </message>
    <message>
      <source>Found in {:,} of {:,} values</source>
      <translation>在 {1:,} 个值中的 {0:,} 个里找到</translation>
    </message>
    <message>
      <source>Whole value</source>
      <translation>完整的值</translation>
    </message>
    <message>
      <source>Kept</source>
      <translation>保留的部分</translation>
    </message>
    <message>
      <source>Keep only a part</source>
      <translation>只保留一部分</translation>
    </message>
    <message>
      <source>Past run</source>
      <translation>以往的运行</translation>
    </message>
    <message>
      <source>Saving: {:,} of {:,} rows</source>
      <translation>正在保存：{:,} / {:,} 行</translation>
    </message>
    <message>
      <source>Saved {} to {}.</source>
      <translation>已把 {}保存到 {}。</translation>
    </message>
    <message>
      <source>No rows to save.</source>
      <translation>没有可保存的行。</translation>
    </message>
    <message>
      <source>A past run is still being saved. Close without it?</source>
      <translation>有一条运行记录仍在保存。要放弃保存并关闭吗？</translation>
    </message>
    <message>
      <source>Show the rows</source>
      <translation>显示数据</translation>
    </message>
    <message>
      <source>Save as…</source>
      <translation>另存为…</translation>
    </message>
    <message>
      <source>Save to a database…</source>
      <translation>保存到数据库…</translation>
    </message>
    <message>
      <source>Resume</source>
      <translation>继续运行</translation>
    </message>
    <message>
      <source>Delete</source>
      <translation>删除</translation>
    </message>
    <message>
      <source>Started</source>
      <translation>开始时间</translation>
    </message>
    <message>
      <source>Site</source>
      <translation>网站</translation>
    </message>
    <message>
      <source>Saved to</source>
      <translation>保存位置</translation>
    </message>
    <message>
      <source>State</source>
      <translation>状态</translation>
    </message>
    <message>
      <source>On disk</source>
      <translation>占用空间</translation>
    </message>
    <message>
      <source>Close</source>
      <translation>关闭</translation>
    </message>
    <message>
      <source>Runs are kept for {} days, up to {} runs or {} GB. An unfinished run stays until it is finished or deleted. Saved files are never deleted.</source>
      <translation>运行记录保留 {} 天，最多 {} 条或 {} GB。未完成的运行会一直保留，直到完成或被删除。已保存的文件不会被删除。</translation>
    </message>
    <message>
      <source>1 page failed</source>
      <translation>1 个页面失败</translation>
    </message>
    <message>
      <source>{} pages failed</source>
      <translation>{} 个页面失败</translation>
    </message>
    <message>
      <source>Unfinished</source>
      <translation>未完成</translation>
    </message>
    <message>
      <source>Trial run</source>
      <translation>试运行</translation>
    </message>
    <message>
      <source>Retry failed pages</source>
      <translation>重试失败的页面</translation>
    </message>
    <message>
      <source>Delete this run's rows from PagePluck? Files that were saved from it stay.</source>
      <translation>要从 PagePluck 中删除这次运行的数据吗？已保存的文件会保留。</translation>
    </message>
    <message>
      <source>Regex</source>
      <translation>正则表达式</translation>
    </message>
    <message>
      <source>The regex appears here. You can also type one.</source>
      <translation>正则表达式会显示在这里，也可以自己输入。</translation>
    </message>
    <message>
      <source>&amp;Ready patterns</source>
      <translation>常用模式(&amp;R)</translation>
    </message>
    <message>
      <source>Ignore upper and lower case</source>
      <translation>不区分大小写</translation>
    </message>
    <message>
      <source>. matches line breaks too</source>
      <translation>. 也匹配换行符</translation>
    </message>
    <message>
      <source>^ and $ match at every line</source>
      <translation>^ 和 $ 匹配每一行</translation>
    </message>
    <message>
      <source>Click the value that belongs in “{}”.</source>
      <translation>请单击应归入“{}”的值。</translation>
    </message>
    <message>
      <source>One row for each</source>
      <translation>每个各占一行</translation>
    </message>
    <message>
      <source>Check the total</source>
      <translation>核对总数</translation>
    </message>
    <message>
      <source>That is the site's total. A run that gets fewer rows will be marked incomplete.</source>
      <translation>这是网站标明的总数。采集到的行数少于它时，运行会被标记为不完整。</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>取消</translation>
    </message>
    <message>
      <source>This part is a page of its own, shown in a frame. Open it to pick its values.</source>
      <translation>这部分是显示在框架中的独立页面。请打开它再选取其中的值。</translation>
    </message>
    <message>
      <source>Open the frame</source>
      <translation>打开框架</translation>
    </message>
    <message>
      <source>That link pages the list, not the menu. Click it under “List page”.</source>
      <translation>该链接用于列表翻页，而不是菜单。请在“列表页”下点击它。</translation>
    </message>
    <message>
      <source>Go to that page</source>
      <translation>前往该页面</translation>
    </message>
    <message>
      <source>Make a column of it</source>
      <translation>将它设为一列</translation>
    </message>
    <message>
      <source>That is a link in the site's menu.</source>
      <translation>这是网站菜单中的链接。</translation>
    </message>
    <message>
      <source>“{}” has all the values like that one in each row.</source>
      <translation>“{}”包含每行中所有同类的值。</translation>
    </message>
    <message>
      <source>Keep only the first</source>
      <translation>只保留第一个</translation>
    </message>
    <message>
      <source>Some prices are crossed out. “{}” has the current ones.</source>
      <translation>有些价格带删除线。“{}”中是现价。</translation>
    </message>
    <message>
      <source>Add the old price</source>
      <translation>添加原价</translation>
    </message>
    <message>
      <source>All in one cell</source>
      <translation>全部放入一个单元格</translation>
    </message>
    <message>
      <source>A column of its own</source>
      <translation>单独成列</translation>
    </message>
    <message>
      <source>This page has several values like “{}”.</source>
      <translation>此页面上有多个与“{}”同类的值。</translation>
    </message>
    <message>
      <source>Fit columns to more pages</source>
      <translation>让列适用于更多页面</translation>
    </message>
    <message>
      <source>That does not lead to a next page. Click the link or button itself.</source>
      <translation>它不通往下一页。请单击链接或按钮本身。</translation>
    </message>
    <message>
      <source>That is not part of a table or list. Click a value inside one.</source>
      <translation>它不属于表格或列表。请单击表格或列表中的值。</translation>
    </message>
    <message>
      <source>Take the whole table</source>
      <translation>采集整个表格</translation>
    </message>
    <message>
      <source>(in the run)</source>
      <translation>（运行时获取）</translation>
    </message>
    <message>
      <source>This looks garbled. Click the encoding at the bottom right to choose another.</source>
      <translation>这像是乱码。请单击右下角的编码，另选一种。</translation>
    </message>
    <message>
      <source>From the page's hidden data ({}).</source>
      <translation>来自页面的隐藏数据（{}）。</translation>
    </message>
    <message>
      <source>Shown on the page, and in its hidden data ({}).</source>
      <translation>页面上有显示，隐藏数据（{}）中也有。</translation>
    </message>
    <message>
      <source>Found on the page.</source>
      <translation>在页面上找到。</translation>
    </message>
    <message>
      <source>From the page's address.</source>
      <translation>来自页面的网址。</translation>
    </message>
    <message>
      <source>From the site's contact page.</source>
      <translation>来自该网站的联系页面。</translation>
    </message>
    <message>
      <source>From where you clicked on this site.</source>
      <translation>来自你在此网站上点击的位置。</translation>
    </message>
    <message>
      <source>When the rows are saved, each label here gets a column of its own.</source>
      <translation>保存时，这里的每个标签都会单独成为一列。</translation>
    </message>
    <message>
      <source>{} of {} rows have a value.
Double-click to rename, drag to move, right-click for more.</source>
      <translation>{1} 行中有 {0} 行有值。
双击可重命名，拖动可移动，右键单击查看更多操作。</translation>
    </message>
    <message>
      <source>Preview</source>
      <translation>预览</translation>
    </message>
    <message>
      <source>Your table appears here as you click values in the page.</source>
      <translation>单击页面中的值，表格就会显示在这里。</translation>
    </message>
    <message>
      <source>Each value that you click in the page becomes a column here.</source>
      <translation>你在页面中点击的每个值都会成为这里的一列。</translation>
    </message>
    <message>
      <source>No rows on this page.</source>
      <translation>此页面上没有数据行。</translation>
    </message>
    <message>
      <source>Recipes and pages (*.toml *.html *.htm *.xhtml *.xml *.json *.jsonl *.txt *.csv *.tsv *.xlsx);;All files (*)</source>
      <translation>方案和页面 (*.toml *.html *.htm *.xhtml *.xml *.json *.jsonl *.txt *.csv *.tsv *.xlsx);;所有文件 (*)</translation>
    </message>
    <message>
      <source>Open</source>
      <translation>打开</translation>
    </message>
    <message>
      <source>Save the recipe</source>
      <translation>保存方案</translation>
    </message>
    <message>
      <source>Recipes (*.toml)</source>
      <translation>方案 (*.toml)</translation>
    </message>
    <message>
      <source>Save this recipe first? It holds your clicks, so that you can run it again.</source>
      <translation>要先保存此方案吗？它记录了你的单击操作，以便再次运行。</translation>
    </message>
    <message>
      <source>Don't save</source>
      <translation>不保存</translation>
    </message>
    <message>
      <source>Saved the recipe as {}</source>
      <translation>方案已保存为 {}</translation>
    </message>
    <message>
      <source>Your recipe is being tried on this page, but Run still starts at its own address.</source>
      <translation>正在此页面上试用你的方案，但“运行”仍从方案自己的网址开始。</translation>
    </message>
    <message>
      <source>New recipe for this page</source>
      <translation>为此页面新建方案</translation>
    </message>
    <message>
      <source>Levels</source>
      <translation>层级</translation>
    </message>
    <message>
      <source>Start</source>
      <translation>起始页</translation>
    </message>
    <message>
      <source>Detail page</source>
      <translation>详情页</translation>
    </message>
    <message>
      <source>Filter</source>
      <translation>筛选</translation>
    </message>
    <message>
      <source>Set</source>
      <translation>设置</translation>
    </message>
    <message>
      <source>Add</source>
      <translation>添加</translation>
    </message>
    <message>
      <source>Menu</source>
      <translation>菜单</translation>
    </message>
    <message>
      <source>List page</source>
      <translation>列表页</translation>
    </message>
    <message>
      <source>Detail page {}</source>
      <translation>详情页 {}</translation>
    </message>
    <message>
      <source>Deeper page</source>
      <translation>更深一层的页面</translation>
    </message>
    <message>
      <source>Each category</source>
      <translation>每个分类</translation>
    </message>
    <message>
      <source>Each row's link</source>
      <translation>每行的链接</translation>
    </message>
    <message>
      <source>A search for every option</source>
      <translation>每个选项各搜索一次</translation>
    </message>
    <message>
      <source>1 search</source>
      <translation>1 条搜索</translation>
    </message>
    <message>
      <source>{} searches</source>
      <translation>{} 条搜索</translation>
    </message>
    <message>
      <source>{} addresses</source>
      <translation>{} 个网址</translation>
    </message>
    <message>
      <source>No page yet</source>
      <translation>还没有页面</translation>
    </message>
    <message>
      <source>One for each page</source>
      <translation>每页一行</translation>
    </message>
    <message>
      <source>None yet</source>
      <translation>暂无</translation>
    </message>
    <message>
      <source>1 category</source>
      <translation>1 个分类</translation>
    </message>
    <message>
      <source>{} categories</source>
      <translation>{} 个分类</translation>
    </message>
    <message>
      <source>{:,} in view, and more below</source>
      <translation>可见 {:,} 行，下方还有更多</translation>
    </message>
    <message>
      <source>{:,} here, of {:,}</source>
      <translation>本页 {:,} 行，共 {:,} 行</translation>
    </message>
    <message>
      <source>1 on this page</source>
      <translation>本页 1 行</translation>
    </message>
    <message>
      <source>{} on this page</source>
      <translation>本页 {} 行</translation>
    </message>
    <message>
      <source>Back {} days</source>
      <translation>最近 {} 天</translation>
    </message>
    <message>
      <source>Back to {}</source>
      <translation>追溯到 {}</translation>
    </message>
    <message>
      <source>This page, which a run scrolls</source>
      <translation>此页，运行时会滚动</translation>
    </message>
    <message>
      <source>None from here</source>
      <translation>本页之后没有</translation>
    </message>
    <message>
      <source>None</source>
      <translation>无</translation>
    </message>
    <message>
      <source>Show the site</source>
      <translation>显示网站</translation>
    </message>
    <message>
      <source>Nothing was saved: these rows look new, but match the stored ones by {}.</source>
      <translation>没有保存任何内容：这些行看似新增，但按 {} 与已存的行相同。</translation>
    </message>
    <message>
      <source>They are the same rows</source>
      <translation>是相同的行</translation>
    </message>
    <message>
      <source>They are new rows</source>
      <translation>是新的行</translation>
    </message>
    <message>
      <source>Repair…</source>
      <translation>修复…</translation>
    </message>
    <message>
      <source>The new rows are right</source>
      <translation>新的数据没有问题</translation>
    </message>
    <message>
      <source>Rege&amp;x builder…</source>
      <translation>正则表达式生成器(&amp;X)…</translation>
    </message>
    <message>
      <source>Keep only a part…</source>
      <translation>只保留一部分…</translation>
    </message>
    <message>
      <source>Find all like this…</source>
      <translation>查找所有同类…</translation>
    </message>
    <message>
      <source>Find this one too</source>
      <translation>也查找这一个</translation>
    </message>
    <message>
      <source>Mark values in this…</source>
      <translation>在其中标记值…</translation>
    </message>
    <message>
      <source>Make rows and &amp;columns from the groups</source>
      <translation>用分组生成行和列(&amp;C)</translation>
    </message>
    <message>
      <source>&amp;Add as a column</source>
      <translation>添加为列(&amp;A)</translation>
    </message>
    <message>
      <source>Highlight each value that you want in a piece of the source, and mark it.</source>
      <translation>请在一段源代码中逐个选中想要的值并标记。</translation>
    </message>
    <message>
      <source>1 match on this page</source>
      <translation>此页面上有 1 个匹配项</translation>
    </message>
    <message>
      <source>{} matches on this page</source>
      <translation>此页面上有 {} 个匹配项</translation>
    </message>
    <message>
      <source>Group {}: {}</source>
      <translation>第 {} 组：{}</translation>
    </message>
    <message>
      <source>Rows from a regex</source>
      <translation>由正则表达式生成行</translation>
    </message>
    <message>
      <source>The groups have replaced the earlier columns.</source>
      <translation>分组已取代原有的列。</translation>
    </message>
    <message>
      <source>Check that each line shows the same kind of value before and now.</source>
      <translation>请核对每一行“之前”和“现在”是否为同一类值。</translation>
    </message>
    <message>
      <source>There is nothing to repair on this page.</source>
      <translation>此页面没有需要修复的内容。</translation>
    </message>
    <message>
      <source>Not found: {}. That stays empty until you click it in the page.</source>
      <translation>未找到：{}。在页面中单击它之前，它会一直为空。</translation>
    </message>
    <message>
      <source>What is not checked had no pages to compare, and stays as it is.</source>
      <translation>未检查的部分没有可供比较的页面，将保持不变。</translation>
    </message>
    <message>
      <source>Result</source>
      <translation>结果</translation>
    </message>
    <message>
      <source>Use the repair</source>
      <translation>采用此修复</translation>
    </message>
    <message>
      <source>Repair after a redesign…</source>
      <translation>网站改版后修复…</translation>
    </message>
    <message>
      <source>Looking for the recipe's rows and columns in the new design…</source>
      <translation>正在新版页面中查找方案的行和列…</translation>
    </message>
    <message>
      <source>Repair</source>
      <translation>修复</translation>
    </message>
    <message>
      <source>This page has changed since the recipe last worked. {}</source>
      <translation>自方案上次正常运行以来，此页面已有变化。{}</translation>
    </message>
    <message>
      <source>Repaired. Save the recipe to keep it.</source>
      <translation>已修复。请保存方案以保留修复结果。</translation>
    </message>
    <message>
      <source>Choose a saved copy of this page from when the recipe worked</source>
      <translation>选择方案还能正常运行时保存的此页面副本</translation>
    </message>
    <message>
      <source>Pages (*.html *.htm *.xhtml *.xml *.json);;All files (*)</source>
      <translation>网页 (*.html *.htm *.xhtml *.xml *.json);;所有文件 (*)</translation>
    </message>
    <message>
      <source>Method</source>
      <translation>方法</translation>
    </message>
    <message>
      <source>Paste as cURL</source>
      <translation>粘贴 cURL 命令</translation>
    </message>
    <message>
      <source>Query</source>
      <translation>查询参数</translation>
    </message>
    <message>
      <source>Form</source>
      <translation>表单</translation>
    </message>
    <message>
      <source>Headers</source>
      <translation>请求头</translation>
    </message>
    <message>
      <source>JSON or text</source>
      <translation>JSON 或文本</translation>
    </message>
    <message>
      <source>It only searches or lists, so it may be sent again after a fault</source>
      <translation>仅用于搜索或列出内容，出错后可以再次发送</translation>
    </message>
    <message>
      <source>Field</source>
      <translation>字段</translation>
    </message>
    <message>
      <source>File</source>
      <translation>文件</translation>
    </message>
    <message>
      <source>Choose a file…</source>
      <translation>选择文件…</translation>
    </message>
    <message>
      <source>such as a=1&amp;b=2</source>
      <translation>例如 a=1&amp;b=2</translation>
    </message>
    <message>
      <source>such as Accept-Language: en, or Cookie, Referer, User-Agent</source>
      <translation>例如 Accept-Language: zh-CN，或 Cookie、Referer、User-Agent</translation>
    </message>
    <message>
      <source>Remove row</source>
      <translation>删除行</translation>
    </message>
    <message>
      <source>Paste a block</source>
      <translation>批量粘贴</translation>
    </message>
    <message>
      <source>Choose a file to send</source>
      <translation>选择要发送的文件</translation>
    </message>
    <message>
      <source>Response</source>
      <translation>响应</translation>
    </message>
    <message>
      <source>Size</source>
      <translation>大小</translation>
    </message>
    <message>
      <source>Redirects</source>
      <translation>重定向</translation>
    </message>
    <message>
      <source>none</source>
      <translation>无</translation>
    </message>
    <message>
      <source>{}% full</source>
      <translation>{}% 有值</translation>
    </message>
    <message>
      <source>100% full</source>
      <translation>100% 有值</translation>
    </message>
    <message>
      <source>Show only rows that hold…</source>
      <translation>只显示包含…的行</translation>
    </message>
    <message>
      <source>in any column</source>
      <translation>在任意列中</translation>
    </message>
    <message>
      <source>Over {:,} cells cannot be copied. Save them instead.</source>
      <translation>一次最多复制 {:,} 个单元格。请改为保存。</translation>
    </message>
    <message>
      <source>Going through {}…</source>
      <translation>正在处理 {}…</translation>
    </message>
    <message>
      <source>{:,} of {}</source>
      <translation>{:,} 行，共 {}</translation>
    </message>
    <message>
      <source>Results</source>
      <translation>结果</translation>
    </message>
    <message>
      <source>The column to look in</source>
      <translation>要查找的列</translation>
    </message>
    <message>
      <source>&amp;Run</source>
      <translation>运行(&amp;R)</translation>
    </message>
    <message>
      <source>&amp;Trial run</source>
      <translation>试运行(&amp;T)</translation>
    </message>
    <message>
      <source>Run to &amp;another file…</source>
      <translation>运行并保存到其他文件(&amp;A)…</translation>
    </message>
    <message>
      <source>&amp;Stop</source>
      <translation>停止(&amp;S)</translation>
    </message>
    <message>
      <source>Read the first {} pages and save nothing</source>
      <translation>读取前 {} 页，不保存</translation>
    </message>
    <message>
      <source>Collect every page and save the rows</source>
      <translation>采集所有页面并保存数据</translation>
    </message>
    <message>
      <source>A run is going on. Stop it and close? You can resume it at the next start.</source>
      <translation>有运行正在进行。要停止并关闭吗？下次启动时可以继续运行。</translation>
    </message>
    <message>
      <source>Pause</source>
      <translation>暂停</translation>
    </message>
    <message>
      <source>Failed pages…</source>
      <translation>失败的页面…</translation>
    </message>
    <message>
      <source>Save elsewhere…</source>
      <translation>保存到别处…</translation>
    </message>
    <message>
      <source>Run everything…</source>
      <translation>完整运行…</translation>
    </message>
    <message>
      <source>Job settings…</source>
      <translation>任务设置…</translation>
    </message>
    <message>
      <source>Starting…</source>
      <translation>正在启动…</translation>
    </message>
    <message>
      <source>Trial run. {}</source>
      <translation>试运行。{}</translation>
    </message>
    <message>
      <source>Open the workbook</source>
      <translation>打开工作簿</translation>
    </message>
    <message>
      <source>To check ({})…</source>
      <translation>待检查（{}）…</translation>
    </message>
    <message>
      <source>The table shows only the rows that your filter would save.</source>
      <translation>表格只显示筛选后会保存的行。</translation>
    </message>
    <message>
      <source>{}: {}</source>
      <translation>{}：{}</translation>
    </message>
    <message>
      <source>The run could not go on.</source>
      <translation>运行无法继续。</translation>
    </message>
    <message>
      <source>Save again</source>
      <translation>再次保存</translation>
    </message>
    <message>
      <source>Read the list again</source>
      <translation>重新读取列表</translation>
    </message>
    <message>
      <source>As many as help</source>
      <translation>按需自动选择</translation>
    </message>
    <message>
      <source>None: use this computer</source>
      <translation>无：使用这台电脑</translation>
    </message>
    <message>
      <source>A cluster is the address of a Dask scheduler. It gets the run's cookies and tokens.</source>
      <translation>集群是 Dask 调度器的地址。它会获得本次运行的 Cookie 和令牌。</translation>
    </message>
    <message>
      <source>Processes</source>
      <translation>进程数</translation>
    </message>
    <message>
      <source>Cluster</source>
      <translation>集群</translation>
    </message>
    <message>
      <source>A run of {} did not finish. {}</source>
      <translation>{} 有一次运行未完成。{}</translation>
    </message>
    <message>
      <source>Delete it</source>
      <translation>删除</translation>
    </message>
    <message>
      <source>The last run of this recipe did not finish. {}</source>
      <translation>此方案上次的运行未完成。{}</translation>
    </message>
    <message>
      <source>Start afresh</source>
      <translation>重新开始</translation>
    </message>
    <message>
      <source>Its 1 row is kept.</source>
      <translation>已采集的 1 行仍保留着。</translation>
    </message>
    <message>
      <source>Its {} rows are kept.</source>
      <translation>已采集的 {} 行仍保留着。</translation>
    </message>
    <message>
      <source>A run is going on. Let it end, or stop it.</source>
      <translation>有运行正在进行。请等它结束，或将其停止。</translation>
    </message>
    <message>
      <source>Running. Rows are kept as they arrive, so you can stop at any time.</source>
      <translation>正在运行。数据随到随存，可以随时停止。</translation>
    </message>
    <message>
      <source>Your list</source>
      <translation>你的列表</translation>
    </message>
    <message>
      <source>The columns below</source>
      <translation>下面的列</translation>
    </message>
    <message>
      <source>Products</source>
      <translation>商品</translation>
    </message>
    <message>
      <source>Articles</source>
      <translation>文章</translation>
    </message>
    <message>
      <source>Contacts</source>
      <translation>联系方式</translation>
    </message>
    <message>
      <source>Addresses in</source>
      <translation>网址所在列</translation>
    </message>
    <message>
      <source>Sample rows</source>
      <translation>示例行</translation>
    </message>
    <message>
      <source>Collect</source>
      <translation>采集</translation>
    </message>
    <message>
      <source>Trying the first few addresses…</source>
      <translation>正在试读前几个网址…</translation>
    </message>
    <message>
      <source>1 address</source>
      <translation>1 个网址</translation>
    </message>
    <message>
      <source>1 site</source>
      <translation>1 个网站</translation>
    </message>
    <message>
      <source>{} sites</source>
      <translation>{} 个网站</translation>
    </message>
    <message>
      <source>{} on {}. These are a few of them: press Run for all. Click a row to see its page.</source>
      <translation>{}，分布在 {}。这里是其中几个：按“运行”采集全部。点击一行可查看它的页面。</translation>
    </message>
    <message>
      <source>Only when I ask</source>
      <translation>仅手动检查</translation>
    </message>
    <message>
      <source>Every 15 minutes</source>
      <translation>每 15 分钟</translation>
    </message>
    <message>
      <source>Every hour</source>
      <translation>每小时</translation>
    </message>
    <message>
      <source>Every 6 hours</source>
      <translation>每 6 小时</translation>
    </message>
    <message>
      <source>Every day</source>
      <translation>每天</translation>
    </message>
    <message>
      <source>Every week</source>
      <translation>每周</translation>
    </message>
    <message>
      <source>Also while PagePluck is &amp;closed</source>
      <translation>PagePluck 关闭时也刷新(&amp;C)</translation>
    </message>
    <message>
      <source>How often</source>
      <translation>频率</translation>
    </message>
    <message>
      <source>Day</source>
      <translation>日期</translation>
    </message>
    <message>
      <source>Time</source>
      <translation>时间</translation>
    </message>
    <message>
      <source>It is sent to</source>
      <translation>发送给</translation>
    </message>
    <message>
      <source>User name</source>
      <translation>用户名</translation>
    </message>
    <message>
      <source>Its name is</source>
      <translation>名称</translation>
    </message>
    <message>
      <source>&amp;Value</source>
      <translation>值(&amp;V)</translation>
    </message>
    <message>
      <source>Choose the file to send…</source>
      <translation>选择要发送的文件…</translation>
    </message>
    <message>
      <source>Use it…</source>
      <translation>用作…</translation>
    </message>
    <message>
      <source>Expression</source>
      <translation>表达式</translation>
    </message>
    <message>
      <source>Other ways</source>
      <translation>其他写法</translation>
    </message>
    <message>
      <source>Other ways to say it</source>
      <translation>其他写法</translation>
    </message>
    <message>
      <source>Matches</source>
      <translation>匹配项</translation>
    </message>
    <message>
      <source>Testing…</source>
      <translation>正在测试…</translation>
    </message>
    <message>
      <source>A number</source>
      <translation>数字</translation>
    </message>
    <message>
      <source>True or false</source>
      <translation>真或假</translation>
    </message>
    <message>
      <source>1 match</source>
      <translation>1 个匹配项</translation>
    </message>
    <message>
      <source>{} matches</source>
      <translation>{} 个匹配项</translation>
    </message>
    <message>
      <source>Main</source>
      <translation>主工具栏</translation>
    </message>
    <message>
      <source>Finishing a check of the page first…</source>
      <translation>正在先完成对网页的检查…</translation>
    </message>
    <message>
      <source>This computer has no keyring, so passwords and tokens are kept only until PagePluck closes. They are never saved in the recipe.</source>
      <translation>这台电脑没有密钥环，因此密码和令牌只保留到 PagePluck 关闭为止。它们不会保存在方案中。</translation>
    </message>
    <message>
      <source>No program on this computer opens {}. The file is saved there.</source>
      <translation>这台电脑上没有能打开 {} 的程序。文件已保存在该位置。</translation>
    </message>
    <message>
      <source>&amp;File</source>
      <translation>文件(&amp;F)</translation>
    </message>
    <message>
      <source>&amp;Edit</source>
      <translation>编辑(&amp;E)</translation>
    </message>
    <message>
      <source>&amp;View</source>
      <translation>视图(&amp;V)</translation>
    </message>
    <message>
      <source>Re&amp;cipe</source>
      <translation>方案(&amp;C)</translation>
    </message>
    <message>
      <source>&amp;Help</source>
      <translation>帮助(&amp;H)</translation>
    </message>
    <message>
      <source>Rows dated on or after</source>
      <translation>日期不早于</translation>
    </message>
    <message>
      <source>Rows of the last</source>
      <translation>最近</translation>
    </message>
    <message>
      <source>All rows</source>
      <translation>所有行</translation>
    </message>
    <message>
      <source> days</source>
      <translation> 天</translation>
    </message>
    <message>
      <source>Older rows are left out, judged by “{}”, and paging ends where only older ones come. Notices pinned to the top do not end it.</source>
      <translation>按“{}”判断，更早的行会被略去；翻到只有更早的行时即停止。置顶的公告不会导致停止。</translation>
    </message>
    <message>
      <source>Collect from every linked page of this site</source>
      <translation>采集此网站所有链接到的页面</translation>
    </message>
    <message>
      <source>Any address</source>
      <translation>任意网址</translation>
    </message>
    <message>
      <source>For example /cart</source>
      <translation>例如 /cart</translation>
    </message>
    <message>
      <source>Links away from the start</source>
      <translation>从起始页算起的链接层数</translation>
    </message>
    <message>
      <source>Open only addresses with</source>
      <translation>只打开包含以下内容的网址</translation>
    </message>
    <message>
      <source>Leave out addresses with</source>
      <translation>略过包含以下内容的网址</translation>
    </message>
    <message>
      <source>One piece of an address on each line; * stands for anything.</source>
      <translation>每行写一个网址片段；* 代表任意内容。</translation>
    </message>
    <message>
      <source>Snippet</source>
      <translation>片段</translation>
    </message>
    <message>
      <source>Paste the source of one row here.</source>
      <translation>请在此粘贴一行数据的源代码。</translation>
    </message>
    <message>
      <source>&amp;Mark as a value</source>
      <translation>标记为值(&amp;M)</translation>
    </message>
    <message>
      <source>C&amp;lear marks</source>
      <translation>清除标记(&amp;L)</translation>
    </message>
    <message>
      <source>Unmarked text must be the same in every row</source>
      <translation>未标记的文本在每一行中必须相同</translation>
    </message>
    <message>
      <source>As it is on the page, or type words for every search</source>
      <translation>保持页面上的值，或输入每次搜索都用的文字</translation>
    </message>
    <message>
      <source>As it is on the page</source>
      <translation>保持页面上的值</translation>
    </message>
    <message>
      <source>Every option ({:,})</source>
      <translation>每个选项（{:,} 个）</translation>
    </message>
    <message>
      <source>Source</source>
      <translation>源代码</translation>
    </message>
    <message>
      <source>Find in the source</source>
      <translation>在源代码中查找</translation>
    </message>
    <message>
      <source>Tidied</source>
      <translation>整理格式</translation>
    </message>
    <message>
      <source>Previous</source>
      <translation>上一个</translation>
    </message>
    <message>
      <source>Next</source>
      <translation>下一个</translation>
    </message>
    <message>
      <source>{} of {}</source>
      <translation>{} / {}</translation>
    </message>
    <message>
      <source>Not found</source>
      <translation>未找到</translation>
    </message>
    <message>
      <source>Obey robots.txt, the site's rules for programs</source>
      <translation>遵守 robots.txt（网站为程序制定的规则）</translation>
    </message>
    <message>
      <source>Follow a row's link even if it seems to delete something or sign out</source>
      <translation>即使行的链接看似会删除内容或退出登录，也照样打开</translation>
    </message>
    <message>
      <source>Check pages against each other, and lists against the site's totals</source>
      <translation>相互比对页面，并按网站给出的总数核对列表</translation>
    </message>
    <message>
      <source>The system's, or proxy.example:8080</source>
      <translation>系统代理，或 proxy.example:8080</translation>
    </message>
    <message>
      <source> seconds</source>
      <translation> 秒</translation>
    </message>
    <message>
      <source>&amp;Wait between requests</source>
      <translation>请求间隔(&amp;W)</translation>
    </message>
    <message>
      <source>Requests at &amp;once, for each site</source>
      <translation>每个网站的同时请求数(&amp;O)</translation>
    </message>
    <message>
      <source>&amp;Give up on a page after</source>
      <translation>页面超时时间(&amp;G)</translation>
    </message>
    <message>
      <source>&amp;Tries again after a fault</source>
      <translation>出错后的重试次数(&amp;T)</translation>
    </message>
    <message>
      <source>User &amp;agent</source>
      <translation>用户代理(&amp;A)</translation>
    </message>
    <message>
      <source>&amp;Proxy</source>
      <translation>代理服务器(&amp;P)</translation>
    </message>
    <message>
      <source>Proxy &amp;user name</source>
      <translation>代理用户名(&amp;U)</translation>
    </message>
    <message>
      <source>Proxy pa&amp;ssword</source>
      <translation>代理密码(&amp;S)</translation>
    </message>
    <message>
      <source>Split at</source>
      <translation>拆分符</translation>
    </message>
    <message>
      <source>Type \n for a line break</source>
      <translation>换行符请输入 \n</translation>
    </message>
    <message>
      <source>Columns</source>
      <translation>列数</translation>
    </message>
    <message>
      <source>Keep the whole column too</source>
      <translation>同时保留原来的整列</translation>
    </message>
    <message>
      <source>Name the columns in the first row. The last one takes all that is left.</source>
      <translation>在第一行为各列命名。最后一列包含剩余的全部内容。</translation>
    </message>
    <message>
      <source>a space</source>
      <translation>空格</translation>
    </message>
    <message>
      <source>a line break</source>
      <translation>换行</translation>
    </message>
    <message>
      <source>Split into columns</source>
      <translation>拆分为多列</translation>
    </message>
    <message>
      <source>The page shows what you did in Browse mode, which the recipe does not repeat.</source>
      <translation>页面显示的是你在浏览模式中操作的结果，方案不会重复这些操作。</translation>
    </message>
    <message>
      <source>The window shows
{}

but the recipe starts at
{}</source>
      <translation>窗口显示的是
{}

但方案从这里开始：
{}</translation>
    </message>
    <message>
      <source>Which rows do you want?</source>
      <translation>你要哪些行？</translation>
    </message>
    <message>
      <source>Those shown</source>
      <translation>显示的这些</translation>
    </message>
    <message>
      <source>The recipe's own</source>
      <translation>方案自己的</translation>
    </message>
    <message>
      <source>Paste the address of a page, or a list of addresses</source>
      <translation>粘贴页面的网址，或一组网址</translation>
    </message>
    <message>
      <source>Try the practice site</source>
      <translation>试试练习网站</translation>
    </message>
    <message>
      <source>Open a recipe or a saved page…</source>
      <translation>打开方案或已保存的网页…</translation>
    </message>
    <message>
      <source>Open a spreadsheet of addresses…</source>
      <translation>打开网址表格…</translation>
    </message>
    <message>
      <source>Open a page, click what you want, and get it as an Excel workbook.</source>
      <translation>打开网页，单击想要的内容，即可得到 Excel 工作簿。</translation>
    </message>
    <message>
      <source>Recent recipes</source>
      <translation>最近的方案</translation>
    </message>
    <message>
      <source>Add a folder of saved pages…</source>
      <translation>添加存有网页的文件夹…</translation>
    </message>
    <message>
      <source>These are sitemaps: start at the pages that they list</source>
      <translation>这些是站点地图：从其中列出的页面开始</translation>
    </message>
    <message>
      <source>Add a folder of saved pages</source>
      <translation>添加存有网页的文件夹</translation>
    </message>
    <message>
      <source>1 address.</source>
      <translation>1 个网址。</translation>
    </message>
    <message>
      <source>{} addresses.</source>
      <translation>{} 个网址。</translation>
    </message>
    <message>
      <source>1 line is</source>
      <translation>1 行</translation>
    </message>
    <message>
      <source>{} lines are</source>
      <translation>{} 行</translation>
    </message>
    <message>
      <source>{} left out, with no address: “{}”</source>
      <translation>有 {}不含网址，已略去：“{}”</translation>
    </message>
    <message>
      <source>Skip it when it is not on the page</source>
      <translation>页面上没有时跳过</translation>
    </message>
    <message>
      <source>Where (XPath)</source>
      <translation>位置（XPath）</translation>
    </message>
    <message>
      <source>Trim from the start</source>
      <translation>从开头去掉</translation>
    </message>
    <message>
      <source>from the end</source>
      <translation>从结尾去掉</translation>
    </message>
    <message>
      <source>with</source>
      <translation>为</translation>
    </message>
    <message>
      <source>and keep</source>
      <translation>保留</translation>
    </message>
    <message>
      <source>and the rest</source>
      <translation>及其后全部</translation>
    </message>
    <message>
      <source>Fill empty cells with</source>
      <translation>空单元格填入</translation>
    </message>
    <message>
      <source>the last piece</source>
      <translation>最后一段</translation>
    </message>
    <message>
      <source>the last but one</source>
      <translation>倒数第二段</translation>
    </message>
    <message>
      <source>piece {}</source>
      <translation>第 {} 段</translation>
    </message>
    <message>
      <source>Record</source>
      <translation>录制</translation>
    </message>
    <message>
      <source>Change this step</source>
      <translation>更改此步骤</translation>
    </message>
    <message>
      <source>Move up</source>
      <translation>上移</translation>
    </message>
    <message>
      <source>Move down</source>
      <translation>下移</translation>
    </message>
    <message>
      <source>Remove this step</source>
      <translation>删除此步骤</translation>
    </message>
    <message>
      <source>What you do in the page is noted here.</source>
      <translation>你在页面中的操作会记录在这里。</translation>
    </message>
    <message>
      <source>A run does these in the page before it reads the rows.</source>
      <translation>运行时会先在页面中执行这些步骤，再读取数据。</translation>
    </message>
    <message>
      <source>The suggested list</source>
      <translation>建议的列表</translation>
    </message>
    <message>
      <source>The row “{}” holds totals, so a sum of its columns would count everything twice.</source>
      <translation>“{}”是合计行，对各列求和时会重复计算。</translation>
    </message>
    <message>
      <source>The row “{}” holds totals, and is left out.</source>
      <translation>“{}”是合计行，已略去。</translation>
    </message>
    <message>
      <source>Leave it out</source>
      <translation>略去</translation>
    </message>
    <message>
      <source>Keep it</source>
      <translation>保留</translation>
    </message>
    <message>
      <source>Change the totals row</source>
      <translation>更改合计行</translation>
    </message>
    <message>
      <source>Tree</source>
      <translation>结构</translation>
    </message>
    <message>
      <source>&amp;Import from Web Scraper…</source>
      <translation>从 Web Scraper 导入(&amp;I)…</translation>
    </message>
    <message>
      <source>Sitemaps (*.json *.txt);;All files (*)</source>
      <translation>站点地图 (*.json *.txt);;所有文件 (*)</translation>
    </message>
    <message>
      <source>Import a sitemap</source>
      <translation>导入站点地图</translation>
    </message>
    <message>
      <source>Import</source>
      <translation>导入</translation>
    </message>
    <message>
      <source>Page and preview</source>
      <translation>页面与预览</translation>
    </message>
    <message>
      <source>ISBN</source>
      <translation>ISBN</translation>
    </message>
    <message>
      <source>abstract</source>
      <translation>摘要</translation>
    </message>
    <message>
      <source>age</source>
      <translation>年龄</translation>
    </message>
    <message>
      <source>agency</source>
      <translation>代理机构</translation>
    </message>
    <message>
      <source>agent</source>
      <translation>经纪人</translation>
    </message>
    <message>
      <source>album</source>
      <translation>专辑</translation>
    </message>
    <message>
      <source>answers</source>
      <translation>回答数</translation>
    </message>
    <message>
      <source>area</source>
      <translation>面积</translation>
    </message>
    <message>
      <source>artist</source>
      <translation>艺术家</translation>
    </message>
    <message>
      <source>availability</source>
      <translation>供货情况</translation>
    </message>
    <message>
      <source>badge</source>
      <translation>标记</translation>
    </message>
    <message>
      <source>bathrooms</source>
      <translation>卫生间</translation>
    </message>
    <message>
      <source>baths</source>
      <translation>卫生间数</translation>
    </message>
    <message>
      <source>bedrooms</source>
      <translation>卧室</translation>
    </message>
    <message>
      <source>beds</source>
      <translation>卧室数</translation>
    </message>
    <message>
      <source>benefits</source>
      <translation>福利</translation>
    </message>
    <message>
      <source>brand</source>
      <translation>品牌</translation>
    </message>
    <message>
      <source>calories</source>
      <translation>热量</translation>
    </message>
    <message>
      <source>category</source>
      <translation>分类</translation>
    </message>
    <message>
      <source>channel</source>
      <translation>频道</translation>
    </message>
    <message>
      <source>citations</source>
      <translation>引用数</translation>
    </message>
    <message>
      <source>city</source>
      <translation>城市</translation>
    </message>
    <message>
      <source>code</source>
      <translation>代码</translation>
    </message>
    <message>
      <source>color</source>
      <translation>颜色</translation>
    </message>
    <message>
      <source>colour</source>
      <translation>颜色</translation>
    </message>
    <message>
      <source>comments</source>
      <translation>评论</translation>
    </message>
    <message>
      <source>condition</source>
      <translation>状况</translation>
    </message>
    <message>
      <source>country</source>
      <translation>国家</translation>
    </message>
    <message>
      <source>cuisine</source>
      <translation>菜系</translation>
    </message>
    <message>
      <source>currency</source>
      <translation>货币</translation>
    </message>
    <message>
      <source>date</source>
      <translation>日期</translation>
    </message>
    <message>
      <source>day</source>
      <translation>日</translation>
    </message>
    <message>
      <source>deadline</source>
      <translation>截止日期</translation>
    </message>
    <message>
      <source>delivery</source>
      <translation>配送</translation>
    </message>
    <message>
      <source>department</source>
      <translation>部门</translation>
    </message>
    <message>
      <source>deposit</source>
      <translation>押金</translation>
    </message>
    <message>
      <source>difficulty</source>
      <translation>难度</translation>
    </message>
    <message>
      <source>director</source>
      <translation>导演</translation>
    </message>
    <message>
      <source>discount</source>
      <translation>折扣</translation>
    </message>
    <message>
      <source>distance</source>
      <translation>距离</translation>
    </message>
    <message>
      <source>district</source>
      <translation>区域</translation>
    </message>
    <message>
      <source>docket</source>
      <translation>案号</translation>
    </message>
    <message>
      <source>downloads</source>
      <translation>下载量</translation>
    </message>
    <message>
      <source>duration</source>
      <translation>时长</translation>
    </message>
    <message>
      <source>edition</source>
      <translation>版本</translation>
    </message>
    <message>
      <source>employer</source>
      <translation>雇主</translation>
    </message>
    <message>
      <source>engine</source>
      <translation>发动机</translation>
    </message>
    <message>
      <source>episode</source>
      <translation>集数</translation>
    </message>
    <message>
      <source>experience</source>
      <translation>经验</translation>
    </message>
    <message>
      <source>features</source>
      <translation>特点</translation>
    </message>
    <message>
      <source>fee</source>
      <translation>费用</translation>
    </message>
    <message>
      <source>floor</source>
      <translation>楼层</translation>
    </message>
    <message>
      <source>followers</source>
      <translation>关注者</translation>
    </message>
    <message>
      <source>forks</source>
      <translation>分叉数</translation>
    </message>
    <message>
      <source>format</source>
      <translation>格式</translation>
    </message>
    <message>
      <source>forum</source>
      <translation>版块</translation>
    </message>
    <message>
      <source>fuel</source>
      <translation>燃料</translation>
    </message>
    <message>
      <source>genre</source>
      <translation>类别</translation>
    </message>
    <message>
      <source>host</source>
      <translation>主持人</translation>
    </message>
    <message>
      <source>ingredients</source>
      <translation>配料</translation>
    </message>
    <message>
      <source>instructor</source>
      <translation>讲师</translation>
    </message>
    <message>
      <source>job type</source>
      <translation>工作类型</translation>
    </message>
    <message>
      <source>journal</source>
      <translation>期刊</translation>
    </message>
    <message>
      <source>language</source>
      <translation>语言</translation>
    </message>
    <message>
      <source>licence</source>
      <translation>许可证</translation>
    </message>
    <message>
      <source>license</source>
      <translation>许可证</translation>
    </message>
    <message>
      <source>likes</source>
      <translation>点赞数</translation>
    </message>
    <message>
      <source>location</source>
      <translation>位置</translation>
    </message>
    <message>
      <source>logo</source>
      <translation>标志</translation>
    </message>
    <message>
      <source>maker</source>
      <translation>制造商</translation>
    </message>
    <message>
      <source>material</source>
      <translation>材质</translation>
    </message>
    <message>
      <source>members</source>
      <translation>成员</translation>
    </message>
    <message>
      <source>message</source>
      <translation>消息</translation>
    </message>
    <message>
      <source>mileage</source>
      <translation>里程</translation>
    </message>
    <message>
      <source>model</source>
      <translation>型号</translation>
    </message>
    <message>
      <source>month</source>
      <translation>月</translation>
    </message>
    <message>
      <source>note</source>
      <translation>备注</translation>
    </message>
    <message>
      <source>organizer</source>
      <translation>主办方</translation>
    </message>
    <message>
      <source>pages</source>
      <translation>页数</translation>
    </message>
    <message>
      <source>percentage</source>
      <translation>百分比</translation>
    </message>
    <message>
      <source>phone</source>
      <translation>电话</translation>
    </message>
    <message>
      <source>photos</source>
      <translation>照片数</translation>
    </message>
    <message>
      <source>place</source>
      <translation>地点</translation>
    </message>
    <message>
      <source>platform</source>
      <translation>平台</translation>
    </message>
    <message>
      <source>points</source>
      <translation>分数</translation>
    </message>
    <message>
      <source>position</source>
      <translation>职位</translation>
    </message>
    <message>
      <source>postcode</source>
      <translation>邮编</translation>
    </message>
    <message>
      <source>posts</source>
      <translation>帖子数</translation>
    </message>
    <message>
      <source>promotion</source>
      <translation>促销</translation>
    </message>
    <message>
      <source>publisher</source>
      <translation>出版方</translation>
    </message>
    <message>
      <source>quantity</source>
      <translation>数量</translation>
    </message>
    <message>
      <source>question</source>
      <translation>问题</translation>
    </message>
    <message>
      <source>quote</source>
      <translation>引文</translation>
    </message>
    <message>
      <source>rating</source>
      <translation>评分</translation>
    </message>
    <message>
      <source>reference</source>
      <translation>参考号</translation>
    </message>
    <message>
      <source>region</source>
      <translation>地区</translation>
    </message>
    <message>
      <source>rent</source>
      <translation>租金</translation>
    </message>
    <message>
      <source>replies</source>
      <translation>回复数</translation>
    </message>
    <message>
      <source>role</source>
      <translation>角色</translation>
    </message>
    <message>
      <source>rooms</source>
      <translation>房间数</translation>
    </message>
    <message>
      <source>salary</source>
      <translation>薪资</translation>
    </message>
    <message>
      <source>savings</source>
      <translation>节省</translation>
    </message>
    <message>
      <source>schedule</source>
      <translation>日程</translation>
    </message>
    <message>
      <source>score</source>
      <translation>得分</translation>
    </message>
    <message>
      <source>season</source>
      <translation>季</translation>
    </message>
    <message>
      <source>seller</source>
      <translation>卖家</translation>
    </message>
    <message>
      <source>servings</source>
      <translation>份数</translation>
    </message>
    <message>
      <source>shares</source>
      <translation>分享数</translation>
    </message>
    <message>
      <source>shipping</source>
      <translation>配送</translation>
    </message>
    <message>
      <source>shop</source>
      <translation>店铺</translation>
    </message>
    <message>
      <source>size</source>
      <translation>尺寸</translation>
    </message>
    <message>
      <source>skills</source>
      <translation>技能</translation>
    </message>
    <message>
      <source>sold</source>
      <translation>销量</translation>
    </message>
    <message>
      <source>speaker</source>
      <translation>演讲者</translation>
    </message>
    <message>
      <source>status</source>
      <translation>状态</translation>
    </message>
    <message>
      <source>stock</source>
      <translation>库存</translation>
    </message>
    <message>
      <source>store</source>
      <translation>商店</translation>
    </message>
    <message>
      <source>street</source>
      <translation>街道</translation>
    </message>
    <message>
      <source>subject</source>
      <translation>主题</translation>
    </message>
    <message>
      <source>subtitle</source>
      <translation>副标题</translation>
    </message>
    <message>
      <source>summary</source>
      <translation>摘要</translation>
    </message>
    <message>
      <source>tag</source>
      <translation>标签</translation>
    </message>
    <message>
      <source>tax</source>
      <translation>税费</translation>
    </message>
    <message>
      <source>team</source>
      <translation>团队</translation>
    </message>
    <message>
      <source>title</source>
      <translation>标题</translation>
    </message>
    <message>
      <source>topic</source>
      <translation>话题</translation>
    </message>
    <message>
      <source>topics</source>
      <translation>话题</translation>
    </message>
    <message>
      <source>transmission</source>
      <translation>变速箱</translation>
    </message>
    <message>
      <source>type</source>
      <translation>类型</translation>
    </message>
    <message>
      <source>unit</source>
      <translation>单位</translation>
    </message>
    <message>
      <source>updated</source>
      <translation>更新时间</translation>
    </message>
    <message>
      <source>vendor</source>
      <translation>供应商</translation>
    </message>
    <message>
      <source>venue</source>
      <translation>场地</translation>
    </message>
    <message>
      <source>version</source>
      <translation>版本</translation>
    </message>
    <message>
      <source>views</source>
      <translation>浏览量</translation>
    </message>
    <message>
      <source>volume</source>
      <translation>卷</translation>
    </message>
    <message>
      <source>votes</source>
      <translation>票数</translation>
    </message>
    <message>
      <source>website</source>
      <translation>网站</translation>
    </message>
    <message>
      <source>weight</source>
      <translation>重量</translation>
    </message>
    <message>
      <source>when</source>
      <translation>时间</translation>
    </message>
    <message>
      <source>where</source>
      <translation>地点</translation>
    </message>
  </context>
  <context>
    <name>QFileDialog</name>
    <message>
      <source>&amp;Look in:</source>
      <translation>查找范围(&amp;L)：</translation>
    </message>
    <message>
      <source>Files of &amp;type:</source>
      <translation>文件类型(&amp;T)：</translation>
    </message>
  </context>
</TS>