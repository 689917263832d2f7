package text;

public class Words {
    public static String last(String sentence) {
        String[] words = sentence.split(" ");
        return words[words.length];
    }
}
