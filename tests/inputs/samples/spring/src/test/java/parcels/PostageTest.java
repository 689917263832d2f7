package parcels;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;

class PostageTest {
    private final Postage postage = new AnnotationConfigApplicationContext(Shop.class).getBean(Postage.class);

    @Test
    void chargesForALargeBox() {
        assertEquals(510, postage.cents(Parcel.builder().shape(new Shape.Box(20, 20, 20)).grams(100).build()));
    }

    @Test
    void chargesForAShortTube() {
        assertEquals(110, postage.cents(Parcel.builder().shape(new Shape.Tube(30)).grams(100).build()));
    }

    @Test
    void printsALabel() {
        assertEquals("Parcel\n5 g", postage.label(Parcel.builder().shape(new Shape.Tube(60)).grams(5).build()));
    }
}
