"""A small project to rank, and git repositories that hold it."""

import os
import subprocess

from fltool.project.java.parser import parse_java
from fltool.project.java.project import Project

SOURCES = {
    "src/shop/Cart.java": """package shop;
        /** Holds what a customer wants to buy. Also known as a trolley. */
        public class Cart {
            public Cart() { items = new ArrayList<Item>(); }
            public void add(Item item) { items.add(item); }
            /** Subtracts every voucher. */
            public int totalPrice() { int total = 0; for (Item item : items) total += item.price; return total; }
        }""",
    "src/shop/Invoice.java": """package shop;
        public class Invoice extends Document {
            String printAddress(Customer customer) { return customer.street + customer.postcode; }
            int roundTax(int amount) { return amount * taxRate / 100; }
        }""",
    "src/shop/Document.java": "package shop; abstract class Document { abstract void render(); }",
    "src/shop/mail/Sender.java": """package shop.mail;
        public class Sender {
            void connect() { socket.open(server, port); }
            void retryDelivery(Message message) { queue.forEach(waiting -> socket.write(waiting)); }
        }""",
    "src/shop/sms/Sender.java": "package shop.sms; public class Sender { void connect() { modem.dial(number); } }",
}
CART, INVOICE, DOCUMENT, MAIL, SMS = range(5)
PATHS = list(SOURCES)


def project_of(sources, tests=None):
    return Project(
        *({path: parse_java(text.encode()) for path, text in part.items()} for part in (sources, tests or {}))
    )


def git(folder, *arguments, time=1_600_000_000):
    dates = {f"GIT_{who}_DATE": f"{time} +0000" for who in ("AUTHOR", "COMMITTER")}
    command = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.invalid", *arguments]
    environment = {**os.environ, **dates, "GIT_CONFIG_GLOBAL": os.devnull}
    return subprocess.run(command, env=environment, check=True, capture_output=True, text=True).stdout.strip()


def commit(folder, message, files, time=1_600_000_000):
    """A text of None deletes the file."""
    if not (folder / ".git").exists():
        folder.mkdir(parents=True, exist_ok=True)
        git(folder, "init", "-b", "main")
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).unlink() if text is None else (folder / path).write_text(text, encoding="utf-8")
    git(folder, "add", "-A")
    git(folder, "commit", "--allow-empty", "--allow-empty-message", "-m", message, time=time)
    return git(folder, "rev-parse", "HEAD")
