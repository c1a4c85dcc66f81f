function showInfo(id) {
  var url = "/tenders/show.asp?id=" + id;
  window.open(url, "_blank", "width=800,height=600");
}
